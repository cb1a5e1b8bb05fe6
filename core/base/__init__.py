"""What every package needs: messages, progress, safe files and compiled kernels."""
