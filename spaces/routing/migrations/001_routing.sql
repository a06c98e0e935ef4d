-- +goose Up
CREATE TABLE routing (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    rules    TEXT NOT NULL, -- one a line
    proxy    TEXT NOT NULL
) STRICT;
INSERT INTO routing VALUES (1, '', '');
