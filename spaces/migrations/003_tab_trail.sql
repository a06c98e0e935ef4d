-- +goose Up
-- A tab's back and forward addresses and its scroll, as JSON.
ALTER TABLE tabs ADD COLUMN trail TEXT NOT NULL DEFAULT 'null';
