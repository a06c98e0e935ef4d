-- +goose Up
CREATE TABLE never_save (origin TEXT PRIMARY KEY) STRICT;
