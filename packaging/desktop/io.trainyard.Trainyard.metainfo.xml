<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.trainyard.Trainyard</id>
  <name>Trainyard</name>
  <summary>Build pipelines, watch training and compare models</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Trainyard is a workbench and engine for machine-learning pipelines on your own laptop, GPU box or cluster.
      Steps are cached by content, and runs survive a closed window.
    </p>
    <ul>
      <li>Build pipelines by drag and drop, or as YAML</li>
      <li>Watch metrics, logs and GPU readings live</li>
      <li>See whether a new model is really better, on which rows, and why</li>
      <li>Serve models, split traffic and watch for drift</li>
    </ul>
  </description>
  <launchable type="desktop-id">io.trainyard.Trainyard.desktop</launchable>
  <provides>
    <binary>trainyard</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
