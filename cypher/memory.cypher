// name: memory.add
UNWIND $rows AS row
CREATE (m:Memory)
SET m = row.memory, m.project = $project, m.version = $version
WITH m, row
UNWIND row.mentions AS mention
MATCH (i:Instance {project: $project, id: mention.instance})
CREATE (m)-[:MENTIONS {names: mention.names, keys: mention.keys}]->(i)

// name: memory.vectors
UNWIND $rows AS row
MATCH (m:Memory {project: $project, id: row.id})
SET m.vectors = row.vectors

// name: memory.remention
UNWIND $rows AS row
MATCH (m:Memory {project: $project, id: row.id})
SET m.mentions = [mention IN row.mentions | mention.instance], m.version = $version
WITH m, row
CALL (m) { MATCH (m)-[old:MENTIONS]->() DELETE old }
UNWIND row.mentions AS mention
MATCH (i:Instance {project: $project, id: mention.instance})
CREATE (m)-[:MENTIONS {names: mention.names, keys: mention.keys}]->(i)

// name: memory.get
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id})
RETURN m {.*, taught: COLLECT { MATCH (m)-[r:MENTIONS]->(i) RETURN r {.*, instance: i.id} }}

// name: memory.texts
MATCH (m:Memory {project: $project}) WHERE m.id IS NOT NULL
RETURN m {.id, .text, .role, .speaker, .conversation, .world, .tags, .metadata, .source_id, .mentions}

// name: memory.standing
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id})
RETURN m {
  .id, .seq, .text, .role, .speaker, .conversation, .world, .kind, .tags, .metadata, .source_id, .source_kind,
  .source_reliability, .authoritative, .observed_at, .recorded_at, .valid_to, .complete, .mentions, .reinforced,
  superseded_at: COLLECT { MATCH (m)<-[:SUPERSEDES]-(newer) RETURN newer.observed_at ORDER BY newer.observed_at LIMIT 1 }[0],
  contested: EXISTS { MATCH (m)-[:CONTRADICTS]-(other) WHERE NOT EXISTS { (other)<-[:SUPERSEDES]-() } },
  claims: COLLECT {
    MATCH (m)-[:ASSERTS]->(c)
    RETURN c {.*, edge: COLLECT {
      MATCH (c)-[:SUBJECT]->()-[:INSTANCE_OF]->(s), (c)-[:OBJECT]->()-[:INSTANCE_OF]->(o)
      WITH s, o LIMIT 1
      MATCH (s)-[f:FACT]-(o) WHERE f.id = c.fact
      RETURN f
    }[0]}
  }
}

// name: memory.seen
UNWIND $rows AS row
RETURN {
  id: row.id,
  stored: COLLECT { MATCH (m:Memory {project: $project, id: row.id}) RETURN m.fingerprint }[0],
  forgotten: EXISTS { (:Tombstone {project: $project, id: row.fingerprint}) }
}

// name: memory.delete
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id})
CALL (m) { MATCH (m)-[:ASSERTS]->(c) REMOVE c.project DETACH DELETE c }
CALL (m) { MATCH (m)<-[r:REINFORCED]-(a) DELETE r WITH a WHERE NOT EXISTS { (a)-[:REINFORCED]->() } DELETE a }
REMOVE m.project
DETACH DELETE m

// name: tombstone.put
UNWIND $rows AS row
MERGE (t:Tombstone {project: $project, id: row.id})
SET t += row, t.version = $version

// name: tombstone.all
MATCH (t:Tombstone {project: $project}) WHERE t.id IS NOT NULL AND t.seq IS NOT NULL
RETURN properties(t) ORDER BY t.seq

// name: link.add
UNWIND $rows AS row
MATCH (a:Memory {project: $project, id: row.from}), (b:Memory {project: $project, id: row.to})
WHERE NOT EXISTS { MATCH (a)-[l]->(b) WHERE type(l) = row.type }
CREATE (a)-[:$(row.type) {project: $project, seq: row.seq, at: row.at}]->(b)
SET a:Linked

// name: link.remove
UNWIND $rows AS row
MATCH (:Memory {project: $project, id: row.from})-[l]->(:Memory {project: $project, id: row.to})
WHERE type(l) = row.type
DELETE l

// name: link.list
// The Linked label marks the memories that links start from, so that listing them reads no others.
MATCH (a:Linked {project: $project}) USING INDEX a:Linked(project, id) WHERE a.id IS NOT NULL
MATCH (a)-[l]->(b:Memory) WHERE l.seq > $after
RETURN l {.seq, .at, from: a.id, to: b.id, type: type(l)} ORDER BY l.seq LIMIT $limit

// name: link.of
UNWIND $ids AS id
MATCH (:Memory {project: $project, id: id})-[l]-(:Memory)
WITH DISTINCT l
RETURN l {.seq, .at, from: startNode(l).id, to: endNode(l).id, type: type(l)} ORDER BY l.seq

// name: activation.add
UNWIND $rows AS row
CREATE (a:Activation {project: $project, id: row.id, at: row.at})
WITH a, row
UNWIND range(0, size(row.memories) - 1) AS place
MATCH (m:Memory {project: $project, id: row.memories[place]})
CREATE (a)-[:REINFORCED {place: place}]->(m)

// name: activation.all
MATCH (a:Activation {project: $project}) WHERE a.id IS NOT NULL
RETURN a {.id, .at, memories: COLLECT { MATCH (a)-[r:REINFORCED]->(m) RETURN m.id ORDER BY r.place }} ORDER BY a.at, a.id

// name: activation.with
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id})
CALL (m) { MATCH (m)<-[:REINFORCED]-(a) RETURN a ORDER BY a.at DESC LIMIT $latest }
MATCH (a)-[:REINFORCED]->(other) WHERE other <> m
RETURN {a: id, b: other.id, weight: $weight, touched_at: a.at}

// name: reinforced.get
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id}) WHERE m.reinforced IS NOT NULL
RETURN {id: m.id, weight: m.reinforced, touched_at: m.reinforced_at}

// name: reinforced.put
UNWIND $rows AS row
MATCH (m:Memory {project: $project, id: row.id})
SET m.reinforced = row.weight, m.reinforced_at = row.touched_at

// name: job.add
UNWIND $rows AS row
MATCH (m:Memory {project: $project, id: row.memory})
MERGE (j:Job {project: $project, id: row.id})
SET j += row, j.due_at = $now, j.attempts = 0, j.failed = null

// name: job.forget
MATCH (j:Job {project: $project})
WHERE j.id IS NOT NULL AND (j.memory IN $memories OR j.source IN $instances OR j.target IN $instances)
DELETE j
