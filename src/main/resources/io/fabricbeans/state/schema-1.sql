CREATE TABLE binding (
  attachment TEXT PRIMARY KEY,
  fabric TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE fabric (
  name TEXT PRIMARY KEY,
  master TEXT,
  master_changed_at TEXT
) WITHOUT ROWID;

CREATE TABLE manager (
  fabric TEXT, port_guid TEXT,
  guid TEXT NOT NULL,
  PRIMARY KEY (fabric, port_guid)
) WITHOUT ROWID;

CREATE TABLE node (
  fabric TEXT, guid TEXT,
  description TEXT NOT NULL,
  kind TEXT NOT NULL,
  system_image_guid TEXT NOT NULL,
  vendor_id INTEGER NOT NULL,
  device_id INTEGER NOT NULL,
  port_count INTEGER NOT NULL,
  host TEXT,
  PRIMARY KEY (fabric, guid)
) WITHOUT ROWID;

CREATE TABLE cable (
  fabric TEXT, guid TEXT, port INTEGER,
  peer_guid TEXT NOT NULL,
  peer_port INTEGER NOT NULL,
  best_rate TEXT,
  accepted_rate TEXT,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE silence (
  fabric TEXT, position INTEGER,
  target TEXT NOT NULL,
  selection TEXT NOT NULL,
  reason TEXT NOT NULL,
  who TEXT NOT NULL,
  until TEXT NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE disabled_port (
  fabric TEXT, position INTEGER,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  at TEXT NOT NULL,
  who TEXT NOT NULL,
  by_policy INTEGER NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE layout (
  fabric TEXT, id INTEGER,
  counters TEXT NOT NULL,
  data_unit_bytes INTEGER NOT NULL,
  PRIMARY KEY (fabric, id)
) WITHOUT ROWID;

CREATE TABLE port_counters (
  fabric TEXT, guid TEXT, port INTEGER,
  layout INTEGER NOT NULL,
  read_at INTEGER NOT NULL,
  numbers BLOB NOT NULL,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE port_history (
  fabric TEXT, guid TEXT, port INTEGER,
  linked INTEGER NOT NULL,
  changed_at TEXT NOT NULL,
  drops TEXT NOT NULL,
  drop_count INTEGER NOT NULL,
  uncounted INTEGER NOT NULL,
  flapping_since TEXT,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE trap_totals (
  fabric TEXT, guid TEXT, port INTEGER,
  count INTEGER NOT NULL,
  suppressed INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE event (
  fabric TEXT, sequence INTEGER,
  at TEXT NOT NULL,
  type TEXT NOT NULL,
  message TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  who TEXT,
  PRIMARY KEY (fabric, sequence)
) WITHOUT ROWID;

CREATE TABLE audit (
  fabric TEXT, sequence INTEGER,
  at TEXT NOT NULL,
  type TEXT NOT NULL,
  message TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  who TEXT NOT NULL,
  PRIMARY KEY (fabric, sequence)
) WITHOUT ROWID;
