CREATE TABLE device_trial (
  fabric TEXT, vendor_id INTEGER, device_id INTEGER, firmware TEXT,
  guid TEXT NOT NULL,
  begun_at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (fabric, vendor_id, device_id, firmware)
) WITHOUT ROWID;

-- Each finding of schema 2 becomes an alert with one member. That member could stand for several
-- things, so it is marked 'unsplit-', and the first look at the fabric splits it.
ALTER TABLE finding RENAME TO finding_2;

CREATE TABLE alert (
  fabric TEXT, position INTEGER,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  status TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE finding (
  fabric TEXT, position INTEGER,
  alert INTEGER NOT NULL,
  silenced INTEGER NOT NULL,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  part TEXT NOT NULL,
  status TEXT NOT NULL,
  detail TEXT NOT NULL,
  since TEXT NOT NULL,
  related TEXT NOT NULL,
  sufferers TEXT NOT NULL,
  weight REAL NOT NULL,
  presence TEXT NOT NULL,
  began TEXT NOT NULL,
  peak TEXT NOT NULL,
  eased_at TEXT,
  relapsed INTEGER NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

-- A key was the check, then as a rule a kind, then a subject, and last a phase behind a bar.
INSERT INTO alert
SELECT fabric, position, check_name,
  CASE
    WHEN key GLOB 'links *|*' THEN substr(key, instr(key, '|') + 1)
    WHEN word = 'rising' THEN check_name
    WHEN word = 'switch' THEN 'switch-missing'
    WHEN key GLOB 'topology host *|cut off' THEN 'adapter-cut-off'
    WHEN key GLOB 'topology host *silent' THEN 'adapter-silent'
    WHEN word = 'host' THEN 'adapter-missing'
    WHEN word = 'duplicate' THEN 'duplicate-guid'
    WHEN word = 'manager' THEN 'silent'
    WHEN word = 'over_threshold' THEN 'over-threshold'
    WHEN check_name = 'traps' AND word NOT IN ('blind', 'storm') THEN 'security'
    ELSE word
  END,
  guid, port, status, text
FROM (
  SELECT *, substr(rest, 1, instr(rest, ' ') - 1) AS word
  FROM (SELECT *, substr(key, length(check_name) + 2) || ' ' AS rest FROM finding_2));

INSERT INTO finding
SELECT old.fabric, old.position, old.position, old.silenced, old.check_name, alert.kind,
  CASE
    WHEN old.guid IS NULL THEN 'fabric'
    WHEN old.port = 0 THEN old.guid
    ELSE coalesce(
      (SELECT guid || ':' || port || '-' || peer_guid || ':' || peer_port FROM cable
       WHERE cable.fabric = old.fabric AND cable.guid = old.guid AND cable.port = old.port),
      old.guid || ':' || old.port)
  END,
  'unsplit-' || old.position, old.status,
  CASE
    WHEN old.guid IS NULL OR old.check_name = 'audit' OR instr(old.text, ': ') = 0 THEN old.text
    ELSE substr(old.text, instr(old.text, ': ') + 2)
  END,
  old.since, '', '', 0, 'FOUND', old.since, old.status, NULL, 0
FROM finding_2 AS old JOIN alert USING (fabric, position);

DROP TABLE finding_2;
