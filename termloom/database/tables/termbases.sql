CREATE TABLE termbases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    added TEXT NOT NULL,
    languages TEXT NOT NULL,
    terms INTEGER NOT NULL,
    digest TEXT NOT NULL,
    UNIQUE (role, digest)
) STRICT;

-- An empty language stands for every language. The terms of one concept share an entry number.
CREATE TABLE termbase_terms (
    termbase INTEGER NOT NULL REFERENCES termbases ON DELETE CASCADE,
    language TEXT NOT NULL,
    term TEXT NOT NULL,
    entry INTEGER NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (termbase, language, term, entry)
) STRICT, WITHOUT ROWID;

CREATE INDEX termbase_terms_by_entry ON termbase_terms (termbase, entry);
