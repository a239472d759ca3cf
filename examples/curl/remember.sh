#!/bin/sh
# Tells kith of a job and a change of job, then asks about now and about last year.
set -eu
project="${KITH_URL:-http://127.0.0.1:7411}/v1/projects/${KITH_PROJECT:-example-curl}"

post() {
	curl -sS --fail-with-body "$project/$1" -d "$2" \
		-H 'Content-Type: application/json' ${KITH_API_KEY:+-H "Authorization: Bearer $KITH_API_KEY"}
}

post memories '{"memories": [
	{"text": "I work at Northwind.", "observed_at": "2023-05-02"},
	{"text": "I work at Contoso now.", "observed_at": "2024-08-19"}
]}'
post ask '{"question": "Where do I work?"}'
post ask '{"question": "Where do I work?", "as_of": "2023-12"}'
