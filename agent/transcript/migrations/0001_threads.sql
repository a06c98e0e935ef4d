-- +goose Up
CREATE TABLE threads (
    id      TEXT PRIMARY KEY,
    title   TEXT NOT NULL,
    state   TEXT NOT NULL,
    mode    TEXT NOT NULL,
    model   TEXT NOT NULL,
    answer  TEXT NOT NULL,
    error   TEXT NOT NULL,
    hint    TEXT NOT NULL,
    created INTEGER NOT NULL, -- Unix nanoseconds
    updated INTEGER NOT NULL
) STRICT;

CREATE TABLE thread_items (
    thread   TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    text     TEXT NOT NULL,
    tool     TEXT NOT NULL,
    tab      TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (thread, position)
) STRICT;
