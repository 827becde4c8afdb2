CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    owner TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    host_name TEXT
);
CREATE INDEX campaigns_by_owner ON campaigns (owner);

-- A campaign's current state, a row for each token, offer, link and so on. Rowids keep their order.
CREATE TABLE parts (
    campaign TEXT NOT NULL,
    part TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign, part, id)
);

CREATE TABLE entries (
    campaign TEXT NOT NULL,
    number INTEGER NOT NULL,
    undone_at INTEGER,
    event TEXT,
    body TEXT NOT NULL,
    UNIQUE (campaign, number)
);
CREATE INDEX entries_by_state ON entries (campaign, undone_at, number);

-- The first answer to each command and event. The scope is a key's id, or '' for the tabletop.
-- `serial` orders those that are still whole.
CREATE TABLE answers (
    campaign TEXT NOT NULL,
    scope TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    fleeting INTEGER NOT NULL DEFAULT 0,
    serial INTEGER,
    PRIMARY KEY (campaign, scope, id)
) WITHOUT ROWID;
CREATE INDEX whole_answers ON answers (campaign, fleeting, serial) WHERE serial IS NOT NULL;

-- Copies of the rows that could not be read, each with the campaign's revision at the time.
CREATE TABLE set_aside (
    campaign TEXT NOT NULL,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    problem TEXT NOT NULL,
    revision INTEGER NOT NULL,
    UNIQUE (campaign, kind, id, body)
);

CREATE TABLE keys (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    campaign TEXT NOT NULL,
    role TEXT NOT NULL,
    use TEXT NOT NULL,
    label TEXT NOT NULL,
    tokens TEXT NOT NULL,
    maker TEXT,
    made_at INTEGER,
    used_at INTEGER
);
CREATE INDEX keys_by_campaign ON keys (campaign);
CREATE INDEX keys_by_maker ON keys (maker);

-- The campaigns that a key opens besides its own.
CREATE TABLE grants (key TEXT NOT NULL, campaign TEXT NOT NULL, PRIMARY KEY (key, campaign));
CREATE INDEX grants_by_campaign ON grants (campaign);

CREATE TABLE library (
    campaign TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign, folded_name)
);
