"""Language models in the readers' roles. They are shown as little as each role needs, and only propose."""
