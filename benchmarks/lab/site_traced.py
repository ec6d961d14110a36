"""Site two with Jaeger, and with two more services, of which metrics and logs show nothing."""

from typing import ClassVar

from benchmarks.lab import jaeger
from benchmarks.lab.monitoring import Job
from benchmarks.lab.site_two import SiteTwo, full_name

TAX, PAYMENTS = full_name("tax-1"), "api.payments.example.net"
ADDRESSES = {TAX: "127.0.1.41", PAYMENTS: "127.0.3.1"}


class TracedSite(SiteTwo):
    names: ClassVar = SiteTwo.names | {"tax": ["tax-1", TAX, f"{TAX}:8080"], "payments": [PAYMENTS, f"{PAYMENTS}:8080"]}

    def start(self) -> list[Job]:
        self.traces = {"JAEGER_URL": jaeger.start(self.host)}
        for name, address in ADDRESSES.items():
            self.host.name_address(name, address)
        self.run_app("payments", "payments", "payments.unread", HOST=PAYMENTS, VERSION="1")
        self.shared = {"SPANS_URL": jaeger.SPANS_URL, "TAX": TAX, "PAYMENTS": PAYMENTS}
        self.run_app("tax", "tax", "tax.unread", HOST=TAX, VERSION="3.0.2")
        return super().start()
