"""What work runs on: threads, a memory budget, temporary files, and PyTorch devices."""
