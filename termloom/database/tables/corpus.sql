-- The name, the settings and the counters, each as JSON.
CREATE TABLE properties (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Ids are never used twice, so whatever is cached under an id stays true.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    metadata TEXT NOT NULL,
    words INTEGER NOT NULL,
    upload INTEGER NOT NULL,
    added TEXT NOT NULL,
    edition INTEGER NOT NULL DEFAULT 0,
    text_digest TEXT NOT NULL UNIQUE,
    original_digest TEXT NOT NULL
) STRICT;

CREATE TABLE tei (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;

-- The documents of one teiCorpus share their original.
CREATE TABLE originals (digest TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;

-- The tables below can be rebuilt from those above.
CREATE TABLE analyses (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE derived (
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    part INTEGER NOT NULL,
    parts INTEGER NOT NULL,
    writer TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (name, writer, part)
) STRICT;
