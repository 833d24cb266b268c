"""Dianji (惦记): a self-hosted companion that keeps you in mind."""
