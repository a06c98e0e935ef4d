-- +goose Up
CREATE TABLE goals (
    id     TEXT PRIMARY KEY,
    record TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE goal_events (
    id     INTEGER PRIMARY KEY,
    goal   TEXT NOT NULL REFERENCES goals ON DELETE CASCADE,
    at     INTEGER NOT NULL, -- Unix seconds
    kind   TEXT NOT NULL,
    text   TEXT NOT NULL,
    thread TEXT NOT NULL
) STRICT;

CREATE INDEX goal_events_by_goal ON goal_events (goal, id);
