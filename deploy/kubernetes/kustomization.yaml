# kubectl apply -k deploy/kubernetes, after making the Secret: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [rbac.yaml, bot.yaml]
images:
  - name: pulseagent
    newName: pulseagent # wherever you pushed it
    newTag: latest
configMapGenerator: # its name follows its content, so a changed config restarts the bot
  - name: pulseagent
    namespace: pulseagent
    files: [pulseagent.yaml=config.yaml]
