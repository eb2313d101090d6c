-- A database of schema version 1, which every later release must read. Never edit this file.
PRAGMA application_id = 1717724513;
PRAGMA user_version = 1;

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

INSERT INTO binding VALUES ('0x0000000000000003', 'fabric0');
INSERT INTO fabric VALUES ('fabric0', '0x0000000000000003', '2026-03-01T12:00:00.123Z');
INSERT INTO manager VALUES ('fabric0', '0x0000000000000003', '0x0002c90300000002');
INSERT INTO node VALUES
  ('fabric0', '0xb8599f0300000001', 'leaf''; DROP TABLE node; --' || char(10, 233), 'Switch',
   '0xb8599f0300000001', 713, 54000, 40, NULL),
  ('fabric0', '0x0002c90300000002', '007', 'Hca', '0x0002c90300000002', 713, 4123, 1, 'node7');
INSERT INTO cable VALUES ('fabric0', '0x0002c90300000002', 1, '0xb8599f0300000001', 7, '4X HDR', '1X FDR10');
INSERT INTO silence VALUES
  ('fabric0', 0, 'node7', '0x0002c90300000002 0xb8599f0300000001:7', 'new cable', 'op', '2026-03-01T12:00:00.123Z'),
  ('fabric0', 1, 'all', 'all', '', 'op', '2026-03-01T12:00:00.123Z');
INSERT INTO disabled_port VALUES ('fabric0', 0, '0xb8599f0300000001', 7, '2026-03-01T12:00:00.123Z', 'trap policy', 1);
INSERT INTO layout VALUES ('fabric0', 0, 'PortXmitData:64 SymbolErrorCounter:16', 4);
INSERT INTO port_counters VALUES ('fabric0', '0xb8599f0300000001', 7, 0, 1772366400123,
  x'ffffffffffffffffff01ffffffffffffffff7f00ffff03f0a204d00f0101e807ac02');
INSERT INTO port_history VALUES ('fabric0', '0xb8599f0300000001', 7, 1, '2026-03-01T12:00:00.123Z',
  'cable@2026-03-01T12:00:00.123Z switch-lost@2026-03-01T12:00:00.123Z '
  || 'own-switch-restarted@2026-03-01T12:00:00.123Z peer-switch-restarted@2026-03-01T12:00:00.123Z',
  9, 2, '2026-03-01T12:00:00.123Z');
INSERT INTO trap_totals VALUES ('fabric0', '0xb8599f0300000001', 7, 60, 54);
INSERT INTO event VALUES ('fabric0', 1, '2026-03-01T12:00:00.123Z', 'fabricbeans.link.down', 'down', '0xb8599f0300000001', 7, NULL);
INSERT INTO audit VALUES ('fabric0', 2, '2026-03-01T12:00:00.123Z', 'fabricbeans.link.down', 'down', '0xb8599f0300000001', 7, 'op');
