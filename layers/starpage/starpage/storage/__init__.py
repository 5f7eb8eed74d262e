"""One narrow interface to stored data, on SQLite and on AWS."""
