-- A row is emptied, never deleted, so that its revision still shows that somebody changed it.
CREATE TABLE decisions (
    language TEXT NOT NULL,
    headword TEXT NOT NULL,
    revision INTEGER NOT NULL,
    decision TEXT NOT NULL,
    PRIMARY KEY (language, headword)
) STRICT;

CREATE INDEX decisions_by_revision ON decisions (revision);

-- What each step replaced, for undo.
CREATE TABLE history (revision INTEGER PRIMARY KEY, author TEXT NOT NULL, replaced TEXT NOT NULL) STRICT;

CREATE INDEX history_by_author ON history (author, revision);
