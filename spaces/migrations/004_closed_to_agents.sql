-- +goose Up
ALTER TABLE space ADD COLUMN closed_to_agents INTEGER NOT NULL DEFAULT 0;
