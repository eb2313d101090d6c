CREATE TABLE device_trial (
  fabric TEXT, vendor_id INTEGER, device_id INTEGER, firmware TEXT,
  guid TEXT NOT NULL,
  begun_at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (fabric, vendor_id, device_id, firmware)
) WITHOUT ROWID;
