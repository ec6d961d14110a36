#!/usr/bin/env bash
# Unpacks Prometheus 3, Alertmanager and VictoriaMetrics from Debian sid, where the tests look for them.
# It needs no root, and leaves the machine's own packages and lists alone.
set -euo pipefail

folder=$HOME/.cache/pulseagent/servers/sid
programs=(prometheus promtool prometheus-alertmanager victoria-metrics vmalert)
[[ -d $folder/bin ]] && exit

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial bin "$folder"
# shellcheck disable=SC2016 # apt fills it in
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >sid.list
apt=(
  apt-get -qq -o Dir::Etc::SourceList="$work/sid.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists"
  -o Dir::Cache="$work" -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)"
)
"${apt[@]}" update
"${apt[@]}" download prometheus promtool prometheus-alertmanager victoria-metrics
for package in *.deb; do
  dpkg-deb --extract "$package" .
done
mv -t bin "${programs[@]/#/usr/bin/}"
mv bin "$folder"
