"""The reply job: prompt, stream and bubbles."""
