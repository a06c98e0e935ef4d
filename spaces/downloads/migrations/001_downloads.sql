-- +goose Up
CREATE TABLE download (
  id       TEXT PRIMARY KEY,
  url      TEXT NOT NULL,
  name     TEXT NOT NULL,
  path     TEXT NOT NULL,
  state    TEXT NOT NULL,
  received INTEGER NOT NULL,
  total    INTEGER NOT NULL,
  started  INTEGER NOT NULL -- Unix milliseconds
) STRICT;
