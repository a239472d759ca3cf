CREATE INDEX memory_version IF NOT EXISTS FOR (n:Memory) ON (n.project, n.version);
CREATE INDEX instance_version IF NOT EXISTS FOR (n:Instance) ON (n.project, n.version);
CREATE INDEX predicate_version IF NOT EXISTS FOR (n:Predicate) ON (n.project, n.version);
CREATE INDEX tombstone_version IF NOT EXISTS FOR (n:Tombstone) ON (n.project, n.version);
