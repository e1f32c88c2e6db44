"""Language models and embeddings behind an API: Anthropic, OpenAI, or a server of the user's own."""
