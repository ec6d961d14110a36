apiVersion: v2
name: pulseagent
description: A self-hosted on-call teammate that diagnoses alerts
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
