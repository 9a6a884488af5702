"""Durable jobs, file storage, downloads and ONNX models."""
