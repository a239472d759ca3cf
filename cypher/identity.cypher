// name: instance.put
// Each instance has the entity that it founded. One that is in another entity has archived its own.
CALL () {
  UNWIND $rows AS row
  MERGE (i:Instance {project: $project, id: row.instance.id})
  SET i = row.instance, i.project = $project, i.version = $version
  MERGE (e:Entity {project: $project, id: row.entity.id})
  SET e = row.entity, e.project = $project
  REMOVE e:Person:Organization:Place:Initiative:Tool:Concept:Value:Pet:Archived
  SET e:$(row.labels)
  WITH i, e
  CALL (i) { MATCH (i)-[old:INSTANCE_OF]->() DELETE old }
  CALL (e) { MATCH (e)-[old:MERGED_INTO]->() DELETE old }
}
UNWIND $rows AS row
MATCH (i:Instance {project: $project, id: row.instance.id}), (current:Entity {project: $project, id: row.instance.entity})
CREATE (i)-[:INSTANCE_OF]->(current)
WITH row, current WHERE row.entity.id <> row.instance.entity
MATCH (archived:Entity {project: $project, id: row.entity.id})
CREATE (archived)-[:MERGED_INTO]->(current)

// name: instance.delete
UNWIND $rows AS row
CALL (row) { MATCH (i:Instance {project: $project, id: row.instance}) REMOVE i.project DETACH DELETE i }
CALL (row) { MATCH (e:Entity {project: $project, id: row.entity}) REMOVE e.project DETACH DELETE e }

// name: instance.taught
// What the memories that mention each instance have taught it, and the first of them.
UNWIND $ids AS id
MATCH (i:Instance {project: $project, id: id})<-[r:MENTIONS]-(m)
WITH i, r, m ORDER BY m.seq
RETURN {
  instance: i.id, first: collect(m.id)[0], speakers: collect(DISTINCT m.speaker),
  names: reduce(all = [], names IN collect(DISTINCT r.names) | all + names),
  keys: reduce(all = [], keys IN collect(DISTINCT r.keys) | all + keys)
} AS taught, i.id

// name: instance.all
MATCH (i:Instance {project: $project}) WHERE i.id IS NOT NULL
OPTIONAL MATCH (e:Entity {project: $project, id: 'e' + substring(i.id, 1)})
RETURN i {.*,
  founded: e {.id, .name, .type, .status, .aliases, labels: labels(e), merged_into: [(e)-[:MERGED_INTO]->(into) | into.id]},
  instance_of: [(i)-[:INSTANCE_OF]->(current) | current.id]
}

// name: candidate.put
UNWIND $rows AS row
MERGE (c:MergeCandidate {project: $project, id: row.id})
SET c = row, c.project = $project
WITH c, row
CALL (c) { MATCH (c)-[old:SOURCE|TARGET|EVIDENCE]->() DELETE old }
CALL (c, row) { MATCH (i:Instance {project: $project, id: row.source}) CREATE (c)-[:SOURCE]->(i) }
CALL (c, row) { MATCH (i:Instance {project: $project, id: row.target}) CREATE (c)-[:TARGET]->(i) }
CALL (c, row) { UNWIND row.evidence AS id MATCH (m:Memory {project: $project, id: id}) CREATE (c)-[:EVIDENCE]->(m) }

// name: candidate.select
CALL () {
  UNWIND $ids AS id
  MATCH (c:MergeCandidate {project: $project, id: id})
  RETURN c
  UNION
  UNWIND $instances AS id
  MATCH (:Instance {project: $project, id: id})<-[:SOURCE|TARGET]-(c)
  RETURN c
  UNION
  UNWIND $memories AS id
  MATCH (:Memory {project: $project, id: id})<-[:EVIDENCE]-(c)
  RETURN c
}
RETURN properties(c) ORDER BY c.seq

// name: candidate.list
UNWIND $statuses AS status
MATCH (c:MergeCandidate {project: $project, status: status}) WHERE c.seq > $after
WITH c ORDER BY c.seq LIMIT $limit
RETURN properties(c)

// name: candidate.delete
UNWIND $ids AS id
MATCH (c:MergeCandidate {project: $project, id: id})
REMOVE c.project
DETACH DELETE c

// name: resolution.put
UNWIND $rows AS row
MERGE (r:Resolution {project: $project, seq: row.seq})
SET r = row, r.project = $project

// name: resolution.list
MATCH (r:Resolution {project: $project}) WHERE r.seq > $after
WITH r ORDER BY r.project, r.seq LIMIT $limit
RETURN properties(r)

// name: resolution.forget
MATCH (r:Resolution {project: $project}) WHERE r.seq > 0 AND (r.candidate IN $candidates OR r.instance IN $instances)
DELETE r
