"""The two models that run on this machine: downloading them, and running them with ONNX Runtime."""
