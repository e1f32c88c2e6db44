"""What reads the sources for a claim and proposes a finding: word for word, the local model or a hosted one."""
