ALTER TABLE fabric ADD COLUMN saved_at TEXT;

ALTER TABLE port_history ADD COLUMN interrupted_at TEXT;

CREATE TABLE trap_run (
  fabric TEXT, position INTEGER,
  guid TEXT,
  port INTEGER,
  kind TEXT NOT NULL,
  count INTEGER NOT NULL,
  first_at TEXT NOT NULL,
  last_at TEXT NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE finding (
  fabric TEXT, position INTEGER,
  key TEXT NOT NULL,
  check_name TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  status TEXT NOT NULL,
  text TEXT NOT NULL,
  since TEXT NOT NULL,
  silenced INTEGER NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE device (
  fabric TEXT, guid TEXT,
  firmware TEXT,
  psid TEXT,
  serial TEXT,
  part TEXT,
  good_supplies INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid)
) WITHOUT ROWID;

CREATE TABLE port_cable (
  fabric TEXT, guid TEXT, port INTEGER,
  vendor TEXT,
  part TEXT,
  serial TEXT,
  type TEXT,
  meters REAL,
  inherits_errors INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE baseline_lock (fabric TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE unaccepted_switch (fabric TEXT, guid TEXT, PRIMARY KEY (fabric, guid)) WITHOUT ROWID;

CREATE TABLE location (
  fabric TEXT, guid TEXT,
  rack TEXT NOT NULL,
  height TEXT NOT NULL,
  PRIMARY KEY (fabric, guid)
) WITHOUT ROWID;

CREATE TABLE tolerated (
  fabric TEXT, guid TEXT, port INTEGER, kind TEXT,
  PRIMARY KEY (fabric, guid, port, kind)
) WITHOUT ROWID;

CREATE TABLE earlier_errors (
  fabric TEXT, guid TEXT, port INTEGER, counter TEXT,
  count INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid, port, counter)
) WITHOUT ROWID;

ALTER TABLE event ADD COLUMN routine INTEGER NOT NULL DEFAULT 0;

-- Marks what the daemon itself calls routine, where the type or the kind of the node tells.
UPDATE event SET routine = 1
WHERE type GLOB 'fabricbeans.trap.*'
  OR type IN ('fabricbeans.check.changed', 'fabricbeans.costs.changed')
  OR (type IN ('fabricbeans.node.appeared', 'fabricbeans.node.vanished',
               'fabricbeans.link.up', 'fabricbeans.link.down', 'fabricbeans.link.degraded')
    AND EXISTS (SELECT 1 FROM node
      WHERE node.fabric = event.fabric AND node.guid = event.guid AND kind <> 'Switch'));
