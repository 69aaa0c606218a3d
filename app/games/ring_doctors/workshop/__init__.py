"""The lab's tools that use the exact solver."""
