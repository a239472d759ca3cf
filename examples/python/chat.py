"""A chat agent's memory loop: recall, reply, verify, remember. It reads one message a line."""
import sys
import uuid

from kith import post


def generate(context: str, message: str) -> str:
    """Call your model here, with the context in its prompt. This stand-in answers from kith's facts."""
    if not message.endswith("?"):
        return "Noted."
    answers = post("ask", question=message)["answers"]
    return ", ".join(answer["entity"]["name"] for answer in answers) or context or "I don't know."


def turn(conversation: str, message: str) -> str:
    context = post("recall", query=message, max_tokens=500)["context"]
    reply = generate(context, message)

    claims = post("verify", text=reply)["claims"]
    if wrong := [claim for claim in claims if claim["verdict"] in ("outdated", "contradicted")]:
        warnings = "".join(f"\nNot true now: {c['subject']} {c['predicate']} {c['object']}" for c in wrong)
        reply = generate(context + warnings, message)

    # The roles matter: what the assistant says never overrides what the user said.
    post("memories", memories=[
        {"text": message, "role": "user", "conversation": conversation},
        {"text": reply, "role": "assistant", "conversation": conversation},
    ])
    return reply


if __name__ == "__main__":
    session = str(uuid.uuid4())
    for line in filter(str.strip, sys.stdin):
        print(turn(session, line.strip()), flush=True)
