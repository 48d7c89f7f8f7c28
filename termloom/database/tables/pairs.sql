-- Translation memories, each cut down to two languages. Their TEI is among the documents.
CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    size INTEGER NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    documents TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- Ids are never used twice, so an alignment's examples are right or gone.
CREATE TABLE units (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    source TEXT NOT NULL,
    target TEXT NOT NULL
) STRICT;

CREATE INDEX units_by_memory ON units (memory);

-- For each direction: what the user gave (JSON), and the pairs that it caught.
CREATE TABLE alignments (
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    baits TEXT NOT NULL,
    word_list TEXT NOT NULL,
    caught BLOB NOT NULL,
    PRIMARY KEY (source, target)
) STRICT;

-- Kept apart from the pairs, so that aligning again loses none.
CREATE TABLE pair_decisions (
    source_language TEXT NOT NULL,
    target_language TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    decision TEXT NOT NULL,
    PRIMARY KEY (source_language, target_language, source, target)
) STRICT;
