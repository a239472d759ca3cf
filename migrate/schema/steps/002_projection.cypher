CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE (n.project, n.id) IS UNIQUE;
CREATE INDEX claim_seq IF NOT EXISTS FOR (n:Claim) ON (n.project, n.seq);
CREATE INDEX claim_subject IF NOT EXISTS FOR (n:Claim) ON (n.project, n.predicate, n.subject, n.at);
CREATE INDEX claim_object IF NOT EXISTS FOR (n:Claim) ON (n.project, n.predicate, n.object, n.at);
CREATE INDEX claim_pair IF NOT EXISTS FOR (n:Claim) ON (n.project, n.subject, n.object, n.at);
CREATE INDEX contradiction_seq IF NOT EXISTS FOR ()-[r:CONTRADICTS]-() ON (r.project, r.seq);
