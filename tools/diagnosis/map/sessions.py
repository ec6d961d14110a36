"""Places a database that is a source, and the clients that it lists."""

from dataclasses import replace

from tools.database.activity import Activity, Connection
from tools.diagnosis.map.addresses import Address, address_of
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.sitemap import SERVICE

TECHNOLOGIES = {"postgres": "postgresql", "mysql": "mysql"}


def place_database(source: str, dialect: str, where: str, directory: Directory) -> str:
    technology, address = TECHNOLOGIES[dialect], address_of(where) or Address("")
    name = directory.at(address, technology) or directory.sole(technology)
    known = directory.site.components.get(name or "")
    if known and known.ports and address.port and address.port not in known.ports and not known.targets:
        name = None  # a second source, and not a second name for the first
    component = directory.site.add(name or directory.naming.canonical(source), technology, source, str(address.plain))
    component.ports |= {address.port} if address.port and not component.targets else set()
    return component.name


def with_clients(activity: Activity, directory: Directory) -> Activity:
    """Says whose each connection is, and puts those calls on the map."""
    clients = {who: _client(*who, directory=directory) for who in set(map(_who, activity.connections))}
    for client in sorted(filter(None, clients.values())):
        directory.site.link(client, activity.component, "its list of clients")
    return replace(activity, connections=[replace(each, client=clients[_who(each)]) for each in activity.connections])


def _who(connection: Connection) -> tuple[str, str, str]:
    return connection.application, connection.user, connection.host


def _client(application: str, user: str, host: str, *, directory: Directory) -> str:
    """A session that gives a name of its own is taken at its word: a script may well borrow a service's account."""
    is_library = any(word in application.casefold() for word in ("jdbc", "driver", "npgsql", "pgx"))
    if application and not is_library:
        names = [directory.guess(application)]
    else:
        names = [directory.guess(user), directory.at(Address(host))]
    services = (name for name in names if name and directory.site.add(name).technology == SERVICE)
    return next(services, "")
