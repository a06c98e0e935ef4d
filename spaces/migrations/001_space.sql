-- +goose Up
CREATE TABLE space (
    only_row      INTEGER PRIMARY KEY CHECK (only_row = 1),
    name          TEXT NOT NULL,
    color         TEXT NOT NULL,
    position      INTEGER NOT NULL,
    granted_mode  TEXT NOT NULL,
    browser_brand TEXT NOT NULL,
    browser_path  TEXT NOT NULL
) STRICT;

CREATE TABLE tabs (
    id       TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    url      TEXT NOT NULL,
    title    TEXT NOT NULL,
    icon     TEXT NOT NULL,
    active   INTEGER NOT NULL
) STRICT;

CREATE TABLE icons (
    key   TEXT PRIMARY KEY,
    image BLOB NOT NULL
) STRICT;
