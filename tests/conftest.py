from hypothesis import HealthCheck, settings

quick = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("quick", quick, max_examples=60)
# For a deep search with fresh examples: pytest --hypothesis-profile=deep
settings.register_profile("deep", quick, max_examples=1500, derandomize=False)
settings.load_profile("quick")
