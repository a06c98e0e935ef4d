-- +goose Up
CREATE TABLE extension_folder (
  id      TEXT PRIMARY KEY,
  folder  TEXT NOT NULL,
  name    TEXT NOT NULL,
  version TEXT NOT NULL,
  enabled INTEGER NOT NULL
) STRICT;
