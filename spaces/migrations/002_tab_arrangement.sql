-- +goose Up
CREATE TABLE tab_folders (
    id        TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    collapsed INTEGER NOT NULL
) STRICT;

ALTER TABLE tabs ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tabs ADD COLUMN muted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tabs ADD COLUMN selected INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tabs ADD COLUMN folder TEXT NOT NULL DEFAULT '';
-- The left tab of a split view names the right one, and has its own share of the width in percent.
ALTER TABLE tabs ADD COLUMN split_with TEXT NOT NULL DEFAULT '';
ALTER TABLE tabs ADD COLUMN split_share INTEGER NOT NULL DEFAULT 0;
