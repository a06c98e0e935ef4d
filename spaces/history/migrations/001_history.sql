-- +goose Up
-- A page's visits and last are those of its rows in visits; times are Unix milliseconds.
CREATE TABLE pages (
    id     INTEGER PRIMARY KEY,
    url    TEXT NOT NULL UNIQUE,
    host   TEXT NOT NULL,
    title  TEXT NOT NULL,
    search TEXT NOT NULL,
    visits INTEGER NOT NULL DEFAULT 0,
    last   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX pages_by_last ON pages (last);

CREATE TABLE visits (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    at   INTEGER NOT NULL,
    PRIMARY KEY (page, at)
) STRICT, WITHOUT ROWID;
