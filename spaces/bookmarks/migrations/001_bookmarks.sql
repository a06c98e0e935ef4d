-- +goose Up
-- A row with no url is a folder. Rows are listed in the order of seq; added is in Unix seconds.
CREATE TABLE bookmarks (
    seq     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    parent  TEXT REFERENCES bookmarks (id) ON DELETE CASCADE,
    title   TEXT NOT NULL,
    url     TEXT NOT NULL,
    search  TEXT NOT NULL,
    added   INTEGER NOT NULL,
    toolbar INTEGER NOT NULL
) STRICT;
CREATE INDEX bookmarks_by_parent ON bookmarks (parent);
CREATE INDEX bookmarks_by_url ON bookmarks (url);
CREATE INDEX folders_by_parent ON bookmarks (parent) WHERE url = '';
