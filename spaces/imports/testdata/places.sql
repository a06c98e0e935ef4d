-- The columns of Firefox's places.sqlite that an import reads.
CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url TEXT, title TEXT, hidden INTEGER, last_visit_date INTEGER);
CREATE TABLE moz_historyvisits (place_id INTEGER, visit_date INTEGER);
CREATE TABLE moz_bookmarks (id INTEGER PRIMARY KEY, type INTEGER, fk INTEGER, parent INTEGER, position INTEGER, title TEXT, dateAdded INTEGER, guid TEXT);
INSERT INTO moz_places VALUES
    (1, 'https://a.test/', 'Page A', 0, 1700000002000000),
    (2, 'https://unvisited.test/', NULL, 0, NULL),
    (3, 'https://redirect.test/', NULL, 1, 1700000000000000);
INSERT INTO moz_historyvisits VALUES (1, 1700000001000000), (1, 1700000002000000), (3, 1700000000000000);
INSERT INTO moz_bookmarks VALUES
    (1, 2, NULL, 0, 0, '', 0, 'root________'),
    (2, 2, NULL, 1, 0, 'menu', 0, 'menu________'),
    (3, 2, NULL, 1, 1, 'toolbar', 0, 'toolbar_____'),
    (4, 2, NULL, 1, 2, 'tags', 0, 'tags________'),
    (5, 1, 1, 3, 2, NULL, 1700000001000000, 'a'),
    (6, 3, NULL, 3, 1, NULL, 0, 'separator'),
    (7, 2, NULL, 3, 0, 'Later', 0, 'later'),
    (8, 1, 2, 7, 0, 'Unvisited', 0, 'unvisited'),
    (9, 2, NULL, 4, 0, 'a tag', 0, 'tag'),
    (10, 1, 1, 9, 0, NULL, 0, 'tagged');
