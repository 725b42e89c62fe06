"""The speed budgets, each measured beside what it is compared with."""
