CREATE TABLE category (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES category, name TEXT NOT NULL);
CREATE TABLE offer (
    id INTEGER PRIMARY KEY,
    category INTEGER NOT NULL REFERENCES category,
    percent INTEGER NOT NULL,  -- 0 to 100
    first_day TEXT NOT NULL,   -- YYYY-MM-DD
    last_day TEXT              -- included; NULL for no end
);
CREATE TABLE product (
    id INTEGER PRIMARY KEY,
    category INTEGER REFERENCES category,
    name TEXT NOT NULL,
    brand TEXT,
    rating REAL
);
CREATE TABLE variant (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL REFERENCES product,
    colour TEXT,
    size TEXT,
    cents INTEGER,  -- never negative
    stock INTEGER
);
CREATE TABLE tag (product INTEGER NOT NULL REFERENCES product, name TEXT NOT NULL);
CREATE INDEX variant_product ON variant (product);
CREATE INDEX tag_product ON tag (product);
