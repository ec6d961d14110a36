"""What a diagnosis cannot work out by itself."""

from pydantic import Field

from tools.source import Config, Strings


class DiagnosisConfig(Config):
    service_labels: Strings = Field(default_factory=list)
    """Labels that name a series' or an alert's service, tried before the usual ones."""
    names: dict[str, str] = Field(default_factory=dict)
    """Other names of a service, such as a job's or a log file's, each with the name to use: `{pay-v2: payments}`."""
    dependencies: dict[str, Strings] = Field(default_factory=dict)
    """What each service calls, beyond what traces, a mesh and logs show: `{checkout: [payments, orders-db]}`."""
