-- The XPath queries that were run last, and those that a user has named.
CREATE TABLE query_history (id INTEGER PRIMARY KEY AUTOINCREMENT, xpath TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE saved_queries (name TEXT PRIMARY KEY, xpath TEXT NOT NULL) STRICT;
