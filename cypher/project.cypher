// name: project.get
MATCH (p:Project {name: $name})
RETURN properties(p)

// name: project.lock
// Isolation is read committed, so take the lock with a write, and only then read.
MERGE (p:Project {name: $name})
ON CREATE SET p.id = $id, p.version = 0, p.seq = 0, p.created_at = $now, p.updated_at = $now
SET p.lock = true
REMOVE p.lock
RETURN properties(p)

// name: project.stamp
// A commit becomes visible piecemeal. The count tells a reader when it has seen all of one.
MATCH (p:Project {id: $project})
SET p.version = $version, p.seq = $seq, p.updated_at = $now,
    p.stamped = COUNT { (:Memory {project: $project, version: $version}) }
              + COUNT { (:Instance {project: $project, version: $version}) }
              + COUNT { (:Predicate {project: $project, version: $version}) }
              + COUNT { (:Tombstone {project: $project, version: $version}) }

// name: project.changes
// Tombstones come first: a forgotten memory's id may have been used again.
CALL () {
  MATCH (n:Tombstone {project: $project}) USING INDEX n:Tombstone(project, version) WHERE $after < n.version <= $version
  RETURN 'Tombstone' AS label, properties(n) AS node
  UNION ALL
  MATCH (n:Predicate {project: $project}) USING INDEX n:Predicate(project, version) WHERE $after < n.version <= $version
  RETURN 'Predicate' AS label, properties(n) AS node
  UNION ALL
  MATCH (n:Instance {project: $project}) USING INDEX n:Instance(project, version) WHERE $after < n.version <= $version
  RETURN 'Instance' AS label, properties(n) AS node
  UNION ALL
  MATCH (n:Memory {project: $project}) USING INDEX n:Memory(project, version) WHERE $after < n.version <= $version
  RETURN 'Memory' AS label,
         n {.id, .seq, .version, .text, .role, .speaker, .conversation, .world, .kind, .tags, .source_id, .observed_at, .valid_to, .mentions, .vectors} AS node
}
RETURN label, node

// name: project.list
MATCH (p:Project) WHERE p.name > $after AND ($names IS NULL OR p.name IN $names)
RETURN properties(p) ORDER BY p.name LIMIT $limit

// name: project.recent
// Scans the projects, once at start-up.
MATCH (p:Project) WHERE p.name IS NOT NULL
RETURN properties(p) ORDER BY p.updated_at DESC LIMIT $limit

// name: project.counts
RETURN {
  facts: COUNT { MATCH (c:Claim {project: $project}) WHERE c.seq > 0 AND c.fact = 'f' + substring(c.id, 1) },
  pending: COUNT { MATCH (c:MergeCandidate {project: $project, status: 'pending'}) WHERE c.seq > 0 },
  queued: COUNT { MATCH (j:Job {project: $project}) WHERE j.id IS NOT NULL AND j.failed IS NULL },
  failed: COUNT { MATCH (j:Job {project: $project}) WHERE j.id IS NOT NULL AND j.failed }
}

// name: project.stage
// A project with no name is out of every request's reach, and is swept once its lease is up.
// Leases run on Neo4j's clock, the one that all processes share. One that is up is never renewed.
WITH datetime.statement() + duration({milliseconds: $lease}) AS until
MERGE (p:Project {id: $project})
ON CREATE SET p.version = 0, p.seq = 0, p.created_at = $now, p.updated_at = $now, p.sweep_at = until
WITH p, until WHERE p.version = $version - 1 AND p.sweep_at > datetime.statement()
SET p.sweep_at = until
RETURN properties(p)

// name: project.release
MATCH (p:Project {id: $project})
SET p.name = null, p.sweep_at = datetime.statement()

// name: project.publish
MATCH (p:Project {id: $project}) USING INDEX p:Project(id) WHERE p.sweep_at > datetime.statement()
SET p.name = $name, p.sweep_at = null
RETURN properties(p)

// name: project.abandoned
// A sweep under way keeps its time fresh.
MATCH (p:Project) WHERE p.sweep_at <= datetime.statement() - duration('PT1M')
RETURN properties(p) LIMIT 100

// name: project.sweep
// Deletes one batch. The lock makes two sweepers take turns.
MATCH (p:Project {id: $project}) WHERE p.name IS NULL
SET p.sweep_at = datetime.statement()
WITH p
CALL () {
  MATCH (n:Claim {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Activation {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Memory {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:MergeCandidate {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Resolution {project: $project}) WHERE n.seq IS NOT NULL RETURN n
  UNION ALL MATCH (n:Instance {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Entity {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Predicate {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Tombstone {project: $project}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Job {project: $project}) WHERE n.id IS NOT NULL RETURN n
}
WITH n LIMIT $limit
DETACH DELETE n
RETURN {deleted: count(*)}

// name: project.delete
MATCH (p:Project {id: $project}) WHERE p.name IS NULL
DELETE p
