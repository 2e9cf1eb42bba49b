<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>main</name>
    <message>
        <source>The workspace.</source>
        <translation>Der Arbeitsbereich.</translation>
    </message>
    <message>
        <source>Pipelines to open.</source>
        <translation>Zu öffnende Pipelines.</translation>
    </message>
</context>
<context>
    <name>trainyard::AliasBar</name>
    <message>
        <source>Alias %1</source>
        <translation>Alias %1</translation>
    </message>
    <message>
        <source>Drag it onto a version to move it, or click for more.</source>
        <translation>Zum Verschieben auf eine Version ziehen, oder für mehr anklicken.</translation>
    </message>
    <message>
        <source>The name %1 alone means this version.</source>
        <translation>Der Name %1 allein meint diese Version.</translation>
    </message>
</context>
<context>
    <name>trainyard::AnswerPane</name>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>Erwartet</translation>
    </message>
    <message>
        <source>%1, loss %2</source>
        <translation>%1, Verlust %2</translation>
    </message>
</context>
<context>
    <name>trainyard::ArtifactView</name>
    <message>
        <source>Summary</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>The picture cannot be read.</source>
        <translation>Das Bild ist nicht lesbar.</translation>
    </message>
    <message>
        <source>It is stored at %1</source>
        <translation>Es liegt unter %1</translation>
    </message>
    <message>
        <source>Task:     %1, predicting %2</source>
        <translation>Aufgabe:  %1, Zielspalte %2</translation>
    </message>
    <message>
        <source>Classes:  %1</source>
        <translation>Klassen:  %1</translation>
    </message>
    <message>
        <source>Module:   fine-tuned from TorchScript</source>
        <translation>Modul:    aus TorchScript nachtrainiert</translation>
    </message>
    <message>
        <source>Network:  hidden layers %1</source>
        <translation>Netz:     verdeckte Schichten %1</translation>
    </message>
    <message>
        <source>Layers:   %1</source>
        <translation>Schichten: %1</translation>
    </message>
    <message>
        <source>Kind:     boosted trees</source>
        <translation>Art:      Boosting-Bäume</translation>
    </message>
    <message>
        <source>Columns:  %1</source>
        <translation>Spalten:  %1</translation>
    </message>
    <message>
        <source>  %1 %2×%3 pixels</source>
        <translation>  %1 %2×%3 Pixel</translation>
    </message>
    <message>
        <source>  %1 %2 categories</source>
        <translation>  %1 %2 Kategorien</translation>
    </message>
    <message>
        <source>  %1 mean %2, deviation %3</source>
        <translation>  %1 Mittel %2, Abweichung %3</translation>
    </message>
    <message>
        <source>It is not text.</source>
        <translation>Es ist kein Text.</translation>
    </message>
    <message>
        <source>Kind:     an ensemble of boosted trees and networks</source>
        <translation>Art:      ein Ensemble aus Boosting-Bäumen und Netzen</translation>
    </message>
    <message>
        <source>Kind:     takes raw rows, and derives further columns itself</source>
        <translation>Art:      nimmt Rohzeilen und leitet weitere Spalten selbst ab</translation>
    </message>
</context>
<context>
    <name>trainyard::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>trainyard::BoardExport</name>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Revision %1. Written on %2.</source>
        <translation>Fassung %1. Geschrieben am %2.</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 lässt sich nicht schreiben: %2</translation>
    </message>
</context>
<context>
    <name>trainyard::BoardView</name>
    <message>
        <source>Shown board</source>
        <translation>Gezeigtes Board</translation>
    </message>
    <message>
        <source>The board then shows them, whichever runs are selected.</source>
        <translation>Das Board zeigt dann diese, welche Läufe auch ausgewählt sind.</translation>
    </message>
    <message>
        <source>Add a panel</source>
        <translation>Feld hinzufügen</translation>
    </message>
    <message>
        <source>Board actions</source>
        <translation>Board-Aktionen</translation>
    </message>
    <message>
        <source>New board…</source>
        <translation>Neues Board…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Überblick</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Kopie speichern…</translation>
    </message>
    <message>
        <source>Go back to</source>
        <translation>Zurück zu</translation>
    </message>
    <message>
        <source>Revision %1, of %2</source>
        <translation>Fassung %1 vom %2</translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation>Als %1 exportieren…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Löschen…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>Bearbeiten…</translation>
    </message>
    <message>
        <source>Move earlier</source>
        <translation>Nach vorn</translation>
    </message>
    <message>
        <source>Move later</source>
        <translation>Nach hinten</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>This board has no panels yet.</source>
        <translation>Dieses Board hat noch keine Felder.</translation>
    </message>
    <message>
        <source>A board is a saved layout of charts, scatter plots, parallel coordinates and notes. It shows the selected runs, and exports as HTML or PDF.</source>
        <translation>Ein Board ist eine gespeicherte Anordnung von Diagrammen, Streudiagrammen, parallelen Koordinaten und Notizen. Es zeigt die ausgewählten Läufe und lässt sich als HTML oder PDF exportieren.</translation>
    </message>
    <message>
        <source>Delete the board %1, with its revisions? This cannot be undone.</source>
        <translation>Das Board %1 mit seinen Fassungen löschen? Das lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 wird geschrieben…</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>%1 wurde geschrieben.</translation>
    </message>
    <message>
        <source>Keep these runs</source>
        <translation>Läufe festhalten</translation>
    </message>
</context>
<context>
    <name>trainyard::Breadcrumbs</name>
    <message>
        <source>Iteration of %1</source>
        <translation>Durchlauf von %1</translation>
    </message>
    <message>
        <source>[%1] %2</source>
        <translation>[%1] %2</translation>
    </message>
</context>
<context>
    <name>trainyard::Canvas</name>
    <message>
        <source>insert a step</source>
        <translation>Schritt einfügen</translation>
    </message>
    <message>
        <source>move</source>
        <translation>Verschieben</translation>
    </message>
    <message>
        <source>add a step</source>
        <translation>Schritt hinzufügen</translation>
    </message>
    <message>
        <source>Drop a table or a script here, drag a step from the palette,
or press Tab to add one.</source>
        <translation>Legen Sie hier eine Tabelle oder ein Skript ab, ziehen Sie einen Schritt
aus der Palette oder drücken Sie Tab.</translation>
    </message>
    <message>
        <source>This file is not valid YAML. Problems, below, says where.
It is loaded again as soon as it is saved.</source>
        <translation>Diese Datei ist kein gültiges YAML. Die Stelle steht unten bei den Problemen.
Sobald sie gespeichert ist, wird sie neu geladen.</translation>
    </message>
    <message>
        <source>Find a step</source>
        <translation>Schritt suchen</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>Neuer Name</translation>
    </message>
    <message>
        <source>rename a frame</source>
        <translation>Rahmen umbenennen</translation>
    </message>
    <message>
        <source>rename a step</source>
        <translation>Schritt umbenennen</translation>
    </message>
    <message>
        <source>delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>paste</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>duplicate</source>
        <translation>Duplizieren</translation>
    </message>
    <message>
        <source>arrange</source>
        <translation>Anordnen</translation>
    </message>
    <message>
        <source>add a frame</source>
        <translation>Rahmen hinzufügen</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>Kommentar</translation>
    </message>
    <message>
        <source>fold into a group</source>
        <translation>Gruppieren</translation>
    </message>
    <message>
        <source>unfold a group</source>
        <translation>Gruppe auflösen</translation>
    </message>
    <message>
        <source>%1 is now in the palette, for any pipeline.</source>
        <translation>%1 steht jetzt für jede Pipeline in der Palette.</translation>
    </message>
    <message>
        <source>Remove a component</source>
        <translation>Komponente entfernen</translation>
    </message>
    <message>
        <source>%1 is no longer in the palette.</source>
        <translation>%1 ist nicht mehr in der Palette.</translation>
    </message>
    <message>
        <source>Save the pipeline first: the component&apos;s code is copied beside it.</source>
        <translation>Speichern Sie zuerst die Pipeline: Der Code der Komponente wird daneben abgelegt.</translation>
    </message>
    <message>
        <source>add a component</source>
        <translation>Komponente hinzufügen</translation>
    </message>
    <message>
        <source>connect</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>disconnect</source>
        <translation>Trennen</translation>
    </message>
    <message>
        <source>Connect to a new step</source>
        <translation>Mit neuem Schritt verbinden</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>Schritt hinzufügen</translation>
    </message>
    <message>
        <source>The script needs a value for %1.</source>
        <translation>Das Skript braucht einen Wert für %1.</translation>
    </message>
</context>
<context>
    <name>trainyard::Cards</name>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Wiring</source>
        <translation>Verbindungen</translation>
    </message>
    <message>
        <source>Chance</source>
        <translation>Zufall</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>Only in %1</source>
        <translation>Nur in %1</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>Other inputs</source>
        <translation>Andere Eingaben</translation>
    </message>
    <message>
        <source>Another result</source>
        <translation>Anderes Ergebnis</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 geändert</translation>
    </message>
    <message>
        <source>1 parameter</source>
        <translation>1 Parameter</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 Parameter</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>after training</source>
        <translation>nach dem Training</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>Hinzugefügt</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>Entfernt</translation>
    </message>
    <message>
        <source>step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Was</translation>
    </message>
    <message>
        <source>The two pipelines</source>
        <translation>Die beiden Pipelines</translation>
    </message>
    <message>
        <source>%1 of the %2 steps are drawn.</source>
        <translation>%1 der %2 Schritte sind gezeichnet.</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>Was sich geändert hat</translation>
    </message>
    <message>
        <source>No change is known.</source>
        <translation>Keine Änderung ist bekannt.</translation>
    </message>
    <message>
        <source>Nothing in the chosen step itself.</source>
        <translation>Nichts im gewählten Schritt selbst.</translation>
    </message>
    <message>
        <source>These are the first %1 of %2.</source>
        <translation>Dies sind die ersten %1 von %2.</translation>
    </message>
    <message>
        <source>In the chosen step. Choose it again to see all.</source>
        <translation>Im gewählten Schritt. Wählen Sie ihn erneut, um alle zu sehen.</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Warum</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>Permutation importance</source>
        <translation>Permutationswichtigkeit</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>Merkmal</translation>
    </message>
    <message>
        <source>How much worse %1 gets when a column is shuffled: the mean of %2 shuffles of %3 rows.</source>
        <translation>Um wie viel %1 schlechter wird, wenn eine Spalte gemischt wird: Mittel aus %2 Mischungen von %3 Zeilen.</translation>
    </message>
    <message>
        <source>There is no column to shuffle.</source>
        <translation>Es gibt keine Spalte zum Mischen.</translation>
    </message>
    <message>
        <source>Size and latency</source>
        <translation>Größe und Latenz</translation>
    </message>
    <message>
        <source>Measured on the engine&apos;s host, on one CPU thread.</source>
        <translation>Gemessen auf dem Rechner der Engine, mit einem CPU-Thread.</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>One row, median</source>
        <translation>Eine Zeile, Median</translation>
    </message>
    <message>
        <source>One row, 95th percentile</source>
        <translation>Eine Zeile, 95. Perzentil</translation>
    </message>
    <message>
        <source>Rows a second, in batches</source>
        <translation>Zeilen pro Sekunde, in Batches</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>Residuen</translation>
    </message>
    <message>
        <source>With each version&apos;s rmse.</source>
        <translation>Mit dem rmse jeder Version.</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>actual − predicted</source>
        <translation>tatsächlich − vorhergesagt</translation>
    </message>
    <message>
        <source>Actual against predicted</source>
        <translation>Tatsächlich gegen vorhergesagt</translation>
    </message>
    <message>
        <source>With each version&apos;s r2.</source>
        <translation>Mit dem r2 jeder Version.</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>tatsächlich</translation>
    </message>
    <message>
        <source>Spread of the residuals</source>
        <translation>Streuung der Residuen</translation>
    </message>
    <message>
        <source>With each version&apos;s mae.</source>
        <translation>Mit dem mae jeder Version.</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Training: %1</source>
        <translation>Training: %1</translation>
    </message>
    <message>
        <source>With each version&apos;s last value.</source>
        <translation>Mit dem letzten Wert jeder Version.</translation>
    </message>
    <message>
        <source>% of the training</source>
        <translation>% des Trainings</translation>
    </message>
    <message>
        <source>F1 by threshold</source>
        <translation>F1 nach Schwelle</translation>
    </message>
    <message>
        <source>With the threshold that is best on these rows.</source>
        <translation>Mit der Schwelle, die auf diesen Zeilen am besten ist.</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>Schwelle</translation>
    </message>
    <message>
        <source>ROC, precision-recall and calibration</source>
        <translation>ROC, Precision-Recall und Kalibrierung</translation>
    </message>
    <message>
        <source>These need probabilities, and none of the evaluations has any for this class.</source>
        <translation>Dafür braucht es Wahrscheinlichkeiten, und keine der Auswertungen hat welche für diese Klasse.</translation>
    </message>
    <message>
        <source>%1 is %2.</source>
        <translation>%1 ist %2.</translation>
    </message>
    <message>
        <source>ROC</source>
        <translation>ROC</translation>
    </message>
    <message>
        <source>Up and to the left is better.</source>
        <translation>Oben links ist besser.</translation>
    </message>
    <message>
        <source>false positive rate</source>
        <translation>Falsch-positiv-Rate</translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation>Richtig-positiv-Rate</translation>
    </message>
    <message>
        <source>Precision and recall</source>
        <translation>Precision und Recall</translation>
    </message>
    <message>
        <source>Up and to the right is better.</source>
        <translation>Oben rechts ist besser.</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>Recall</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>Precision</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>Kalibrierung</translation>
    </message>
    <message>
        <source>On the diagonal, a probability means what it says.</source>
        <translation>Auf der Diagonale hält eine Wahrscheinlichkeit, was sie sagt.</translation>
    </message>
    <message>
        <source>predicted probability</source>
        <translation>vorhergesagte Wahrscheinlichkeit</translation>
    </message>
    <message>
        <source>observed share</source>
        <translation>beobachteter Anteil</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>Wird berechnet…</translation>
    </message>
    <message>
        <source>This workspace has no training curves of these versions.</source>
        <translation>Dieser Arbeitsbereich hat keine Trainingskurven dieser Versionen.</translation>
    </message>
    <message>
        <source>too few rows to judge</source>
        <translation>zu wenige Zeilen für ein Urteil</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 gegen %2</translation>
    </message>
    <message>
        <source>against %1</source>
        <translation>gegen %1</translation>
    </message>
    <message>
        <source>%1 fixed</source>
        <translation>%1 korrigiert</translation>
    </message>
    <message>
        <source>%1 broken</source>
        <translation>%1 neu falsch</translation>
    </message>
    <message>
        <source>Keep in mind</source>
        <translation>Zu beachten</translation>
    </message>
    <message>
        <source>On the same %1 rows, with %2 intervals. They cover the choice of rows, not the training seed.</source>
        <translation>Auf denselben %1 Zeilen, mit Intervallen von %2. Sie erfassen die Auswahl der Zeilen, nicht den Seed des Trainings.</translation>
    </message>
    <message>
        <source>On the same %1 rows, resampled by %2, with %3 intervals. They cover the choice of rows, not the training seed.</source>
        <translation>Auf denselben %1 Zeilen, neu gezogen nach %2, mit Intervallen von %3. Sie erfassen die Auswahl der Zeilen, nicht den Seed des Trainings.</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>Metrics of further versions</source>
        <translation>Metriken weiterer Versionen</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Wo</translation>
    </message>
    <message>
        <source>Slices, the worst regression first</source>
        <translation>Segmente, größter Rückschritt zuerst</translation>
    </message>
    <message>
        <source>These rows have no columns to slice by.</source>
        <translation>Diese Zeilen haben keine Spalten zum Segmentieren.</translation>
    </message>
    <message>
        <source>The slices where %1 compares worst, by %2.</source>
        <translation>Die Segmente, in denen %1 nach %2 am schlechtesten abschneidet.</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>Segment</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>%1, by %2. The %3 intervals are corrected for the %4 slices that are judged.</source>
        <translation>%1, nach %2. Die Intervalle von %3 sind für die %4 beurteilten Segmente korrigiert.</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>Korrigiert</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>Neu falsch</translation>
    </message>
    <message>
        <source>Confusion of %1</source>
        <translation>Konfusion von %1</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Differenz</translation>
    </message>
    <message>
        <source>At the threshold %1</source>
        <translation>Bei der Schwelle %1</translation>
    </message>
    <message>
        <source>Rows that %1 fixed</source>
        <translation>Zeilen, die %1 korrigiert hat</translation>
    </message>
    <message>
        <source>Rows that %1 broke</source>
        <translation>Zeilen, die bei %1 neu falsch sind</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>Keine.</translation>
    </message>
    <message>
        <source>The %1 of %2 that changed most.</source>
        <translation>Die %1 von %2 mit der größten Änderung.</translation>
    </message>
    <message>
        <source>The rows</source>
        <translation>Die Zeilen</translation>
    </message>
    <message>
        <source>What was compared, by SHA-256</source>
        <translation>Was verglichen wurde, nach SHA-256</translation>
    </message>
    <message>
        <source>%1: where</source>
        <translation>%1: wo</translation>
    </message>
    <message>
        <source>%1: why</source>
        <translation>%1: warum</translation>
    </message>
    <message>
        <source>Predicting %1, on %2 rows. Written on %3.</source>
        <translation>Vorhersage von %1, auf %2 Zeilen. Erstellt am %3.</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Merkmale</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 lässt sich nicht schreiben: %2</translation>
    </message>
    <message>
        <source>training step</source>
        <translation>Trainingsschritt</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>Genauigkeit</translation>
    </message>
    <message>
        <source>%1 more are left out, since a version trained on them.</source>
        <translation>%1 weitere entfallen, da eine Version mit ihnen trainiert wurde.</translation>
    </message>
    <message>
        <source>The positive class is “%1”.</source>
        <translation>Die positive Klasse ist „%1“.</translation>
    </message>
    <message>
        <source>%1 was cross-validated, so for it this is measured on training rows.</source>
        <translation>%1 wurde kreuzvalidiert, daher ist dies dort auf Trainingszeilen gemessen.</translation>
    </message>
    <message>
        <source>Why this prediction</source>
        <translation>Warum diese Vorhersage</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>fehlt</translation>
    </message>
    <message>
        <source>For row %1, the probability of “%2” is %3.</source>
        <translation>Für Zeile %1 beträgt die Wahrscheinlichkeit von „%2“ %3.</translation>
    </message>
    <message>
        <source>For row %1, it predicts %2.</source>
        <translation>Für Zeile %1 sagt es %2 vorher.</translation>
    </message>
    <message>
        <source>The mean of %1 rows is %2, and the columns add up to the difference.</source>
        <translation>Der Mittelwert von %1 Zeilen ist %2, und die Spalten ergeben zusammen den Unterschied.</translation>
    </message>
    <message>
        <source>This is the final model, which trained on the row. The list has the prediction from cross-validation.</source>
        <translation>Dies ist das endgültige Modell, das mit der Zeile trainiert wurde. Die Liste zeigt die Vorhersage der Kreuzvalidierung.</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Adds</source>
        <translation>Beitrag</translation>
    </message>
    <message>
        <source>In none of %1 slices is %2 clearly worse than on all rows. These may be chance.</source>
        <translation>In keinem von %1 Segmenten ist %2 klar schlechter als auf allen Zeilen. Diese können Zufall sein.</translation>
    </message>
    <message>
        <source>In %1 of %2 slices, %3 is clearly worse than on all rows.</source>
        <translation>In %1 von %2 Segmenten ist %3 klar schlechter als auf allen Zeilen.</translation>
    </message>
    <message>
        <source>On %1 rows, with %2 intervals.</source>
        <translation>Auf %1 Zeilen, mit %2-Intervallen.</translation>
    </message>
    <message>
        <source>The predictions of %1 are out of fold.</source>
        <translation>Die Vorhersagen von %1 stammen aus der Kreuzvalidierung.</translation>
    </message>
    <message>
        <source>Worst slices</source>
        <translation>Schlechteste Segmente</translation>
    </message>
    <message>
        <source>Each slice against all rows</source>
        <translation>Jedes Segment gegen alle Zeilen</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>Alle Zeilen</translation>
    </message>
    <message>
        <source>These rows</source>
        <translation>Diese Zeilen</translation>
    </message>
</context>
<context>
    <name>trainyard::Chart</name>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Time since the start</source>
        <translation>Zeit seit dem Start</translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation>%1 lässt sich nicht schreiben.</translation>
    </message>
    <message>
        <source>%1 (%2 to %3)</source>
        <translation>%1 (%2 bis %3)</translation>
    </message>
    <message>
        <source>Around step %L1</source>
        <translation>Um Schritt %L1</translation>
    </message>
    <message>
        <source>Step %L1</source>
        <translation>Schritt %L1</translation>
    </message>
    <message>
        <source>After %1</source>
        <translation>Nach %1</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
    <message>
        <source>resumed</source>
        <translation>fortgesetzt</translation>
    </message>
    <message>
        <source>resumed %1 times</source>
        <translation>%1-mal fortgesetzt</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1, Log-Skala</translation>
    </message>
    <message>
        <source>%1 (%2 of %3 curves)</source>
        <translation>%1 (%2 von %3 Kurven)</translation>
    </message>
    <message>
        <source>read from the log</source>
        <translation>aus dem Protokoll gelesen</translation>
    </message>
    <message>
        <source>partly read from the log</source>
        <translation>teils aus dem Protokoll gelesen</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartBoard</name>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Waagerechte Achse</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>Glättung</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>Log-Skala</translation>
    </message>
    <message>
        <source>Show what a resume abandoned</source>
        <translation>Beim Fortsetzen Verworfenes zeigen</translation>
    </message>
    <message>
        <source>Show every rank</source>
        <translation>Jeden Rang zeigen</translation>
    </message>
    <message>
        <source>Mean and spread over seeds</source>
        <translation>Mittel und Streuung über Seeds</translation>
    </message>
    <message>
        <source>While it is zoomed, a chart does not follow new points.</source>
        <translation>Ein vergrößertes Diagramm folgt neuen Punkten nicht.</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>Diagrammoptionen</translation>
    </message>
    <message>
        <source>Run the pipeline to watch it train.</source>
        <translation>Führen Sie die Pipeline aus, um das Training zu verfolgen.</translation>
    </message>
    <message>
        <source>No chart has that in its name.</source>
        <translation>Kein Diagramm hat das im Namen.</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>Alle zeigen</translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation>Live folgen</translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation>Zoom zurücksetzen</translation>
    </message>
    <message>
        <source>Filter charts</source>
        <translation>Diagramme filtern</translation>
    </message>
    <message>
        <source>Charts appear here as soon as a step reports a metric, through $TRAINYARD_METRICS, TensorBoard, W&amp;B or MLflow, or prints one.</source>
        <translation>Diagramme erscheinen hier, sobald ein Schritt eine Metrik über $TRAINYARD_METRICS, TensorBoard, W&amp;B oder MLflow meldet oder ausgibt.</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartGrid</name>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartLayout</name>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>%1 (%2 runs)</source>
        <translation>%1 (%2 Läufe)</translation>
    </message>
    <message>
        <source>GPU utilisation, %</source>
        <translation>GPU-Auslastung, %</translation>
    </message>
    <message>
        <source>GPU memory, GiB</source>
        <translation>GPU-Speicher, GiB</translation>
    </message>
    <message>
        <source>GPU power, W</source>
        <translation>GPU-Leistung, W</translation>
    </message>
    <message>
        <source>GPU temperature, °C</source>
        <translation>GPU-Temperatur, °C</translation>
    </message>
    <message>
        <source>CPU, %</source>
        <translation>CPU, %</translation>
    </message>
    <message>
        <source>Memory, GiB</source>
        <translation>Speicher, GiB</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rang %1</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>Validierung</translation>
    </message>
    <message>
        <source>training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>log</source>
        <translation>log.</translation>
    </message>
</context>
<context>
    <name>trainyard::ChatPanel</name>
    <message>
        <source>The conversation</source>
        <translation>Die Unterhaltung</translation>
    </message>
    <message>
        <source>Ask the model something. This conversation is not logged.</source>
        <translation>Fragen Sie das Modell etwas. Diese Unterhaltung wird nicht protokolliert.</translation>
    </message>
    <message>
        <source>Your message</source>
        <translation>Ihre Nachricht</translation>
    </message>
    <message>
        <source>Enter sends the message, and Shift+Enter starts a new line.</source>
        <translation>Eingabe sendet die Nachricht, Umschalt+Eingabe beginnt eine neue Zeile.</translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation>System-Prompt</translation>
    </message>
    <message>
        <source>Version that answers</source>
        <translation>Version, die antwortet</translation>
    </message>
    <message>
        <source>Why the answer failed</source>
        <translation>Warum die Antwort fehlschlug</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>Neuer Chat</translation>
    </message>
    <message>
        <source>By the traffic&apos;s shares</source>
        <translation>Nach Anteil am Verkehr</translation>
    </message>
    <message>
        <source>You</source>
        <translation>Sie</translation>
    </message>
    <message>
        <source>The conversation has filled the model&apos;s context. Start a new chat.</source>
        <translation>Die Unterhaltung hat den Kontext des Modells gefüllt. Beginnen Sie einen neuen Chat.</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>Senden</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stopp</translation>
    </message>
</context>
<context>
    <name>trainyard::CodeDiffView</name>
    <message>
        <source>Changes to the code</source>
        <translation>Änderungen am Code</translation>
    </message>
    <message>
        <source>These runs have no stored code to compare.</source>
        <translation>Diese Läufe haben keinen gespeicherten Code zum Vergleichen.</translation>
    </message>
    <message>
        <source>These runs have the same code.</source>
        <translation>Diese Läufe haben denselben Code.</translation>
    </message>
    <message>
        <source>%1 (run %2)</source>
        <translation>%1 (Lauf %2)</translation>
    </message>
    <message>
        <source>%1 (added)</source>
        <translation>%1 (hinzugefügt)</translation>
    </message>
    <message>
        <source>%1 (removed)</source>
        <translation>%1 (entfernt)</translation>
    </message>
    <message>
        <source>There are no lines to show.</source>
        <translation>Es gibt keine Zeilen anzuzeigen.</translation>
    </message>
</context>
<context>
    <name>trainyard::CodePane</name>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Pipeline text</source>
        <translation>Text der Pipeline</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Close the code pane</source>
        <translation>Codebereich schließen</translation>
    </message>
    <message>
        <source>Step code</source>
        <translation>Code des Schritts</translation>
    </message>
</context>
<context>
    <name>trainyard::Comparison</name>
    <message>
        <source>Better</source>
        <translation>Besser</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>Schlechter</translation>
    </message>
    <message>
        <source>Inconclusive</source>
        <translation>Unentschieden</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>Tatsächlich</translation>
    </message>
</context>
<context>
    <name>trainyard::ComparisonView</name>
    <message>
        <source>Views of the comparison</source>
        <translation>Ansichten des Vergleichs</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>Segmente</translation>
    </message>
    <message>
        <source>Features and cost</source>
        <translation>Merkmale und Kosten</translation>
    </message>
    <message>
        <source>Why they differ</source>
        <translation>Ursachen</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>Kandidat</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>Basis</translation>
    </message>
    <message>
        <source>Deciding metric</source>
        <translation>Entscheidende Metrik</translation>
    </message>
    <message>
        <source>by</source>
        <translation>nach</translation>
    </message>
    <message>
        <source>Export PDF…</source>
        <translation>Als PDF…</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>Befördern…</translation>
    </message>
    <message>
        <source>Promote the candidate</source>
        <translation>Den Kandidaten befördern</translation>
    </message>
    <message>
        <source>Back to the models</source>
        <translation>Zurück zu den Modellen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>against</source>
        <translation>gegen</translation>
    </message>
    <message>
        <source>More about the comparison</source>
        <translation>Mehr zum Vergleich</translation>
    </message>
    <message>
        <source>Open the run of %1</source>
        <translation>Lauf von %1 öffnen</translation>
    </message>
    <message>
        <source>No run of this workspace made %1.</source>
        <translation>Kein Lauf dieses Arbeitsbereichs hat %1 erzeugt.</translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation>Auf einer Datei bewerten…</translation>
    </message>
    <message>
        <source>Use their own evaluations</source>
        <translation>Ihre eigenen Auswertungen verwenden</translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation>Trainingszeilen der Versionen behalten</translation>
    </message>
    <message>
        <source>A table of rows with their labels</source>
        <translation>Eine Tabelle mit Zeilen und ihren Labels</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>%1 wird gelesen…</translation>
    </message>
    <message>
        <source>Comparing %1…</source>
        <translation>%1 werden verglichen…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>Neu beginnen</translation>
    </message>
    <message>
        <source>Show the models</source>
        <translation>Modelle zeigen</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 wird geschrieben…</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>%1 wurde geschrieben.</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Why this prediction</source>
        <translation>Warum diese Vorhersage</translation>
    </message>
    <message>
        <source>Score it on a file…</source>
        <translation>Auf einer Datei bewerten…</translation>
    </message>
    <message>
        <source>Use its own evaluation</source>
        <translation>Eigene Auswertung verwenden</translation>
    </message>
    <message>
        <source>Examining %1…</source>
        <translation>%1 wird untersucht…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Überblick</translation>
    </message>
    <message>
        <source>Threshold and mistakes</source>
        <translation>Schwelle und Fehler</translation>
    </message>
</context>
<context>
    <name>trainyard::ComponentShelf</name>
    <message>
        <source>Your components</source>
        <translation>Ihre Komponenten</translation>
    </message>
    <message>
        <source>A saved %1 step.</source>
        <translation>Ein gespeicherter Schritt vom Typ %1.</translation>
    </message>
</context>
<context>
    <name>trainyard::ComputePage</name>
    <message>
        <source>Period</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>Live, 10 minutes</source>
        <translation>Live, 10 Minuten</translation>
    </message>
    <message>
        <source>Past day</source>
        <translation>Letzter Tag</translation>
    </message>
    <message>
        <source>Past week</source>
        <translation>Letzte Woche</translation>
    </message>
    <message>
        <source>Past 4 weeks</source>
        <translation>Letzte 4 Wochen</translation>
    </message>
    <message>
        <source>Past 90 days</source>
        <translation>Letzte 90 Tage</translation>
    </message>
    <message>
        <source>Use is recorded while the engine runs. To record it all the time: trainyard engine start --stay</source>
        <translation>Die Nutzung wird aufgezeichnet, solange die Engine läuft. Für eine ständige Aufzeichnung: trainyard engine start --stay</translation>
    </message>
    <message>
        <source>PRICES AND ALERTS</source>
        <translation>PREISE UND WARNUNGEN</translation>
    </message>
    <message>
        <source>ENGINE</source>
        <translation>ENGINE</translation>
    </message>
    <message>
        <source>Runs in progress: %1  ·  Steps waiting: %2  ·  Reserved: %3 of %4 CPUs, %5 of memory, %6 GPUs</source>
        <translation>Aktive Läufe: %1  ·  Wartende Schritte: %2  ·  Reserviert: %3 von %4 CPUs, %5 Speicher, %6 GPUs</translation>
    </message>
    <message>
        <source>Version %1, process %2, at %3
Workspace: %4
Runs belong to the engine, so closing this window does not stop them.</source>
        <translation>Version %1, Prozess %2, unter %3
Arbeitsbereich: %4
Läufe gehören der Engine, daher beendet das Schließen dieses Fensters sie nicht.</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>Rechner</translation>
    </message>
</context>
<context>
    <name>trainyard::ConfusionFigure</name>
    <message>
        <source>predicted: the %1 most confused of %2 classes</source>
        <translation>vorhergesagt: die %1 meistverwechselten von %2 Klassen</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>tatsächlich</translation>
    </message>
    <message>
        <source>actual %1, predicted %2: %3</source>
        <translation>tatsächlich %1, vorhergesagt %2: %3</translation>
    </message>
</context>
<context>
    <name>trainyard::CurvesPage</name>
    <message>
        <source>Class</source>
        <translation>Klasse</translation>
    </message>
    <message>
        <source>against all others</source>
        <translation>gegen alle anderen</translation>
    </message>
</context>
<context>
    <name>trainyard::DeployDialog</name>
    <message>
        <source>Deploy a model</source>
        <translation>Modell bereitstellen</translation>
    </message>
    <message>
        <source>Model to deploy</source>
        <translation>Bereitzustellendes Modell</translation>
    </message>
    <message>
        <source>Endpoint name</source>
        <translation>Name des Endpunkts</translation>
    </message>
    <message>
        <source>About the endpoint</source>
        <translation>Über den Endpunkt</translation>
    </message>
    <message>
        <source>Share of the traffic</source>
        <translation>Anteil am Verkehr</translation>
    </message>
    <message>
        <source>Only for a model of your own, such as: python3 serve.py</source>
        <translation>Nur für ein eigenes Modell, etwa: python3 serve.py</translation>
    </message>
    <message>
        <source>Serving command</source>
        <translation>Serverbefehl</translation>
    </message>
    <message>
        <source>Why it was not deployed</source>
        <translation>Warum es nicht bereitgestellt wurde</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>An endpoint on an alias follows it.</source>
        <translation>Ein Endpunkt auf einem Alias folgt diesem.</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>A new endpoint.</source>
        <translation>Ein neuer Endpunkt.</translation>
    </message>
    <message>
        <source>This endpoint now serves %1. The share below is taken from that.</source>
        <translation>Dieser Endpunkt stellt derzeit %1 bereit. Der Anteil unten geht davon ab.</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Startet…</translation>
    </message>
    <message>
        <source>Deploy</source>
        <translation>Bereitstellen</translation>
    </message>
    <message>
        <source>Percent of the traffic</source>
        <translation>Prozent des Verkehrs</translation>
    </message>
    <message>
        <source>Its callers are ready for a new contract</source>
        <translation>Die Aufrufer sind auf eine neue Schnittstelle vorbereitet</translation>
    </message>
</context>
<context>
    <name>trainyard::Dialogs</name>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>trainyard::DimensionEditor</name>
    <message>
        <source>Do not tune %1</source>
        <translation>%1 nicht optimieren</translation>
    </message>
    <message>
        <source>min</source>
        <translation>min</translation>
    </message>
    <message>
        <source>The least value.</source>
        <translation>Der kleinste Wert.</translation>
    </message>
    <message>
        <source>max</source>
        <translation>max</translation>
    </message>
    <message>
        <source>The greatest value.</source>
        <translation>Der größte Wert.</translation>
    </message>
    <message>
        <source>values, with commas</source>
        <translation>Werte, mit Kommas</translation>
    </message>
    <message>
        <source>number of grid points</source>
        <translation>Zahl der Gitterpunkte</translation>
    </message>
    <message>
        <source>Reduces the range to this many evenly spaced values.</source>
        <translation>Beschränkt den Bereich auf so viele Werte in gleichem Abstand.</translation>
    </message>
    <message>
        <source>%1 type</source>
        <translation>Typ von %1</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>Minimum von %1</translation>
    </message>
    <message>
        <source>%1 max</source>
        <translation>Maximum von %1</translation>
    </message>
    <message>
        <source>%1 scale</source>
        <translation>Skala von %1</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>Werte von %1</translation>
    </message>
    <message>
        <source>%1 points</source>
        <translation>Punkte von %1</translation>
    </message>
</context>
<context>
    <name>trainyard::DocumentEditor</name>
    <message>
        <source>edit the text</source>
        <translation>Text bearbeiten</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>%1 ändern</translation>
    </message>
</context>
<context>
    <name>trainyard::EditorActions</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>A&amp;usführen</translation>
    </message>
    <message>
        <source>New pipeline</source>
        <translation>Neue Pipeline</translation>
    </message>
    <message>
        <source>Ctrl+N</source>
        <translation>Ctrl+N</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Öffnen…</translation>
    </message>
    <message>
        <source>Ctrl+O</source>
        <translation>Ctrl+O</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Ctrl+S</source>
        <translation>Ctrl+S</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>Speichern unter…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Export the graph as PNG…</source>
        <translation>Graph als PNG exportieren…</translation>
    </message>
    <message>
        <source>Export the graph as SVG…</source>
        <translation>Graph als SVG exportieren…</translation>
    </message>
    <message>
        <source>Close the tab</source>
        <translation>Tab schließen</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>Ctrl+Z</source>
        <translation>Ctrl+Z</translation>
    </message>
    <message>
        <source>Ctrl+Shift+Z</source>
        <translation>Ctrl+Shift+Z</translation>
    </message>
    <message>
        <source>Add a step…	Tab</source>
        <translation>Schritt hinzufügen…	Tab</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Umbenennen</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>Ausschneiden</translation>
    </message>
    <message>
        <source>Ctrl+X</source>
        <translation>Ctrl+X</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Ctrl+C</source>
        <translation>Ctrl+C</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>Ctrl+V</source>
        <translation>Ctrl+V</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>Duplizieren</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Del</source>
        <translation>Del</translation>
    </message>
    <message>
        <source>Add a comment frame</source>
        <translation>Kommentarrahmen hinzufügen</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Fold into a group</source>
        <translation>Zu einer Gruppe falten</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>Unfold the group</source>
        <translation>Gruppe auflösen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+K</source>
        <translation>Ctrl+Shift+K</translation>
    </message>
    <message>
        <source>Open the group	Enter</source>
        <translation>Gruppe öffnen	Eingabe</translation>
    </message>
    <message>
        <source>Save as a component</source>
        <translation>Als Komponente speichern</translation>
    </message>
    <message>
        <source>Leave the group	Backspace</source>
        <translation>Gruppe verlassen	Rücktaste</translation>
    </message>
    <message>
        <source>Remove a component…</source>
        <translation>Komponente entfernen…</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>Alles auswählen</translation>
    </message>
    <message>
        <source>Ctrl+A</source>
        <translation>Ctrl+A</translation>
    </message>
    <message>
        <source>Select the next frame</source>
        <translation>Nächsten Rahmen auswählen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+G</source>
        <translation>Ctrl+Shift+G</translation>
    </message>
    <message>
        <source>Find a step…</source>
        <translation>Schritt suchen…</translation>
    </message>
    <message>
        <source>Ctrl+F</source>
        <translation>Ctrl+F</translation>
    </message>
    <message>
        <source>Align left edges</source>
        <translation>Links ausrichten</translation>
    </message>
    <message>
        <source>Ctrl+[</source>
        <translation>Ctrl+[</translation>
    </message>
    <message>
        <source>Align top edges</source>
        <translation>Oben ausrichten</translation>
    </message>
    <message>
        <source>Ctrl+]</source>
        <translation>Ctrl+]</translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation>Automatisch anordnen</translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation>Ctrl+L</translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation>Einpassen</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Ctrl+=</source>
        <translation>Ctrl+=</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Ctrl+-</source>
        <translation>Ctrl+-</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>Übersichtskarte</translation>
    </message>
    <message>
        <source>Snap to the grid</source>
        <translation>Am Raster ausrichten</translation>
    </message>
    <message>
        <source>Next pane</source>
        <translation>Nächster Bereich</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>Next problem</source>
        <translation>Nächstes Problem</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>Show the step&apos;s next port</source>
        <translation>Nächsten Anschluss des Schritts zeigen</translation>
    </message>
    <message>
        <source>Ctrl+P</source>
        <translation>Ctrl+P</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Run with parameters…</source>
        <translation>Mit Parametern ausführen…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+R</source>
        <translation>Ctrl+Shift+R</translation>
    </message>
    <message>
        <source>Run up to this step</source>
        <translation>Bis zu diesem Schritt ausführen</translation>
    </message>
    <message>
        <source>Ctrl+U</source>
        <translation>Ctrl+U</translation>
    </message>
    <message>
        <source>Force this step to run</source>
        <translation>Ausführung dieses Schritts erzwingen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+U</source>
        <translation>Ctrl+Shift+U</translation>
    </message>
    <message>
        <source>Show the step&apos;s log</source>
        <translation>Protokoll des Schritts zeigen</translation>
    </message>
    <message>
        <source>Ctrl+J</source>
        <translation>Ctrl+J</translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation>Fehlgeschlagene wiederholen</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Ctrl+.</source>
        <translation>Ctrl+.</translation>
    </message>
    <message>
        <source>Undo %1</source>
        <translation>Rückgängig: %1</translation>
    </message>
    <message>
        <source>Redo %1</source>
        <translation>Wiederherstellen: %1</translation>
    </message>
    <message>
        <source>Palette</source>
        <translation>Palette</translation>
    </message>
    <message>
        <source>Alt+1</source>
        <translation>Alt+1</translation>
    </message>
    <message>
        <source>Dock</source>
        <translation>Dock</translation>
    </message>
    <message>
        <source>Alt+2</source>
        <translation>Alt+2</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Alt+3</source>
        <translation>Alt+3</translation>
    </message>
    <message>
        <source>Show the code</source>
        <translation>Code anzeigen</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
</context>
<context>
    <name>trainyard::EditorTab</name>
    <message>
        <source>Search steps</source>
        <translation>Schritte suchen</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>Go back to the file&apos;s parameters</source>
        <translation>Zurück zu den Parametern der Datei</translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation>Fehlgeschlagene wiederholen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>Schritt hinzufügen</translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation>Automatisch anordnen</translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation>Einpassen</translation>
    </message>
    <message>
        <source>Run with parameters</source>
        <translation>Mit Parametern ausführen</translation>
    </message>
    <message>
        <source>The file was moved or deleted. Saving writes it again.</source>
        <translation>Die Datei wurde verschoben oder gelöscht. Speichern schreibt sie neu.</translation>
    </message>
    <message>
        <source>The file was changed by another program, and there are unsaved edits here.</source>
        <translation>Ein anderes Programm hat die Datei geändert, und hier gibt es ungespeicherte Änderungen.</translation>
    </message>
    <message>
        <source>Load the file&apos;s version</source>
        <translation>Fassung der Datei laden</translation>
    </message>
    <message>
        <source>Keep my edits</source>
        <translation>Meine Änderungen behalten</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Probleme</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>Probleme (%1)</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Startet…</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Cancelling</source>
        <translation>Wird abgebrochen</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>Protokoll zeigen</translation>
    </message>
    <message>
        <source>Save the pipeline</source>
        <translation>Pipeline speichern</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>Pipelines (*.yaml *.yml *.json)</translation>
    </message>
    <message>
        <source>Export the graph</source>
        <translation>Graph exportieren</translation>
    </message>
    <message>
        <source>Pictures (*.%1)</source>
        <translation>Bilder (*.%1)</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Show the code</source>
        <translation>Code anzeigen</translation>
    </message>
    <message>
        <source>Show the line</source>
        <translation>Zeile anzeigen</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointCards</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 starting</source>
        <translation>%1 im Start</translation>
    </message>
    <message>
        <source>%1, errors</source>
        <translation>%1, Fehler</translation>
    </message>
    <message>
        <source>%1, p50</source>
        <translation>%1, p50</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>Sekunden</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>Versionen</translation>
    </message>
    <message>
        <source>Percentiles are of the last minute, and totals since the engine started.</source>
        <translation>Perzentile gelten für die letzte Minute, Summen seit dem Start der Engine.</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>Verkehr</translation>
    </message>
    <message>
        <source>Replicas</source>
        <translation>Replikate</translation>
    </message>
    <message>
        <source>Per second</source>
        <translation>Pro Sekunde</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>Anfragen</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>In the last two minutes.</source>
        <translation>In den letzten zwei Minuten.</translation>
    </message>
    <message>
        <source>per second</source>
        <translation>pro Sekunde</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>No request in the last two minutes.</source>
        <translation>Keine Anfrage in den letzten zwei Minuten.</translation>
    </message>
    <message>
        <source>From a request&apos;s arrival to its answer.</source>
        <translation>Vom Eingang einer Anfrage bis zur Antwort.</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>ms</translation>
    </message>
    <message>
        <source>Not enough data</source>
        <translation>Zu wenige Daten</translation>
    </message>
    <message>
        <source>No training data</source>
        <translation>Keine Trainingsdaten</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Quiet</source>
        <translation>Ruhig</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Früher</translation>
    </message>
    <message>
        <source>No rows yet.</source>
        <translation>Noch keine Zeilen.</translation>
    </message>
    <message>
        <source>Shares of the rows.</source>
        <translation>Anteile der Zeilen.</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Unseen</source>
        <translation>Unbekannt</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>Fehlend</translation>
    </message>
    <message>
        <source>Live scores and alerts</source>
        <translation>Live-Güte und Warnungen</translation>
    </message>
    <message>
        <source>For live scores, give the true answers with: trainyard endpoints label</source>
        <translation>Für die Live-Güte liefern Sie die wahren Antworten mit: trainyard endpoints label</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Merkmale</translation>
    </message>
    <message>
        <source>Features, the most changed first</source>
        <translation>Merkmale, größte Änderung zuerst</translation>
    </message>
    <message>
        <source>The requests of the last %1, against training (skew) and against those before (drift). An alert takes a significant distance above %2.</source>
        <translation>Die Anfragen der letzten %1, gegen das Training (Schiefe) und gegen die davor (Drift). Eine Warnung erfordert einen signifikanten Abstand über %2.</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>Merkmal</translation>
    </message>
    <message>
        <source>Skew</source>
        <translation>Schiefe</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>Drift</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>As logged</source>
        <translation>Wie protokolliert</translation>
    </message>
    <message>
        <source>%1 changes %2 of %3 answers, and fails %4 of %5 requests</source>
        <translation>%1 ändert %2 von %3 Antworten und scheitert an %4 von %5 Anfragen</translation>
    </message>
    <message>
        <source>The replay sends one request at a time, while the logged ones may have waited for others.</source>
        <translation>Die Wiedergabe sendet die Anfragen einzeln; die protokollierten haben womöglich auf andere gewartet.</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>Was abweicht</translation>
    </message>
    <message>
        <source>Nothing.</source>
        <translation>Nichts.</translation>
    </message>
    <message>
        <source>The first 100 of each kind.</source>
        <translation>Die ersten 100 jeder Art.</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>Anfrage</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Logged answer</source>
        <translation>Protokollierte Antwort</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>Latency against throughput</source>
        <translation>Latenz gegen Durchsatz</translation>
    </message>
    <message>
        <source>The clients share the engine&apos;s machine with the endpoint.</source>
        <translation>Die Clients teilen sich den Rechner der Engine mit dem Endpunkt.</translation>
    </message>
    <message>
        <source>requests per second</source>
        <translation>Anfragen pro Sekunde</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>Stufen</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>Clients</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>%1 weitere</translation>
    </message>
    <message>
        <source>below %1</source>
        <translation>unter %1</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>above %1</source>
        <translation>über %1</translation>
    </message>
    <message>
        <source>Live scores over time</source>
        <translation>Live-Werte im Zeitverlauf</translation>
    </message>
    <message>
        <source>A point for each window, up to the latest labelled request.</source>
        <translation>Ein Punkt je Zeitfenster, bis zur letzten Anfrage mit Label.</translation>
    </message>
    <message>
        <source>days</source>
        <translation>Tage</translation>
    </message>
    <message>
        <source>hours</source>
        <translation>Stunden</translation>
    </message>
    <message>
        <source>%1 rows since %2</source>
        <translation>%1 Zeilen seit %2</translation>
    </message>
    <message>
        <source>Token cache</source>
        <translation>Token-Cache</translation>
    </message>
    <message>
        <source>ms to the first token</source>
        <translation>ms bis zum ersten Token</translation>
    </message>
    <message>
        <source>tokens per second</source>
        <translation>Token pro Sekunde</translation>
    </message>
    <message>
        <source>Tokens a second against the time to the first token</source>
        <translation>Token pro Sekunde über der Zeit bis zum ersten Token</translation>
    </message>
    <message>
        <source>The tokens of all clients together, and the time to the first token.</source>
        <translation>Die Token aller Clients zusammen und die Zeit bis zum ersten Token.</translation>
    </message>
    <message>
        <source>Skew and drift are measured only for a model whose fields are known.</source>
        <translation>Schiefe und Drift werden nur für ein Modell gemessen, dessen Felder bekannt sind.</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointView</name>
    <message>
        <source>Views of the endpoint</source>
        <translation>Ansichten des Endpunkts</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>Wird gemessen…</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>Ausprobieren</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>Drift</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>Wiedergabe</translation>
    </message>
    <message>
        <source>Start the load test</source>
        <translation>Lasttest starten</translation>
    </message>
    <message>
        <source>Sends the row of Try it from 1 to 32 clients, for six seconds in all.</source>
        <translation>Sendet die Zeile aus „Ausprobieren“ von 1 bis 32 Clients, insgesamt sechs Sekunden lang.</translation>
    </message>
    <message>
        <source>Load test</source>
        <translation>Lasttest</translation>
    </message>
    <message>
        <source>More about the endpoint</source>
        <translation>Mehr zum Endpunkt</translation>
    </message>
    <message>
        <source>Version to give traffic</source>
        <translation>Version, die Verkehr erhält</translation>
    </message>
    <message>
        <source>Its share of the traffic</source>
        <translation>Ihr Anteil am Verkehr</translation>
    </message>
    <message>
        <source>Apply the share</source>
        <translation>Anteil anwenden</translation>
    </message>
    <message>
        <source>Give it %1%</source>
        <translation>%1 % zuteilen</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>Wiedergabe läuft…</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>Verkehr</translation>
    </message>
    <message>
        <source>Replay requests through it</source>
        <translation>Anfragen damit wiedergeben</translation>
    </message>
    <message>
        <source>Copy the address</source>
        <translation>Adresse kopieren</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>Einstellungen…</translation>
    </message>
    <message>
        <source>Export for Kubernetes…</source>
        <translation>Für Kubernetes exportieren…</translation>
    </message>
    <message>
        <source>Delete this endpoint…</source>
        <translation>Diesen Endpunkt löschen…</translation>
    </message>
    <message>
        <source>Delete %1? It stops answering, and its logs go.</source>
        <translation>%1 löschen? Er antwortet dann nicht mehr, und seine Protokolle werden entfernt.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Reading the request log…</source>
        <translation>Anfrageprotokoll wird gelesen…</translation>
    </message>
    <message>
        <source>Before you promote</source>
        <translation>Vor dem Befördern</translation>
    </message>
    <message>
        <source>Choose a version above, and replay the logged requests through it. No client is affected.</source>
        <translation>Wählen Sie oben eine Version und geben Sie die protokollierten Anfragen damit wieder. Kein Client ist betroffen.</translation>
    </message>
    <message>
        <source>Settings of %1</source>
        <translation>Einstellungen von %1</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1 wurde gespeichert.</translation>
    </message>
    <message>
        <source>It did not work</source>
        <translation>Das hat nicht geklappt</translation>
    </message>
    <message>
        <source>Rollout</source>
        <translation>Rollout</translation>
    </message>
    <message>
        <source>Shadow</source>
        <translation>Schatten</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>Chat</translation>
    </message>
    <message>
        <source>Asks for 32 tokens at a time, from 1 to 32 clients.</source>
        <translation>Fordert je 32 Token an, von 1 bis 32 Clients.</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointsPage</name>
    <message>
        <source>An endpoint answers predictions over HTTP, from a version of a model or from whichever has an alias.</source>
        <translation>Ein Endpunkt liefert Vorhersagen über HTTP: von einer Modellversion oder von der, die gerade einen Alias trägt.</translation>
    </message>
    <message>
        <source>Deploy a model</source>
        <translation>Modell bereitstellen</translation>
    </message>
    <message>
        <source>List of endpoints</source>
        <translation>Liste der Endpunkte</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>Endpunkte</translation>
    </message>
    <message>
        <source>New endpoint</source>
        <translation>Neuer Endpunkt</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>Gestört</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>In Betrieb</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>Alarm</translation>
    </message>
    <message>
        <source>Rolling out</source>
        <translation>Im Rollout</translation>
    </message>
</context>
<context>
    <name>trainyard::EngineLink</name>
    <message>
        <source>The engine was stopped.</source>
        <translation>Die Engine wurde beendet.</translation>
    </message>
</context>
<context>
    <name>trainyard::EvaluationView</name>
    <message>
        <source>false positive rate</source>
        <translation>Falsch-positiv-Rate</translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation>Richtig-positiv-Rate</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>Recall</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>Precision</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>tatsächlich</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>Konfusionsmatrix</translation>
    </message>
    <message>
        <source>is %1</source>
        <translation>ist %1</translation>
    </message>
    <message>
        <source>says %1</source>
        <translation>sagt %1</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>positive class</source>
        <translation>positive Klasse</translation>
    </message>
    <message>
        <source>Out of fold</source>
        <translation>Kreuzvalidiert</translation>
    </message>
    <message>
        <source>The mean and standard deviation of %1 folds. On all rows together: %2</source>
        <translation>Mittelwert und Standardabweichung von %1 Folds. Auf allen Zeilen zusammen: %2</translation>
    </message>
    <message>
        <source>is %1, says %2: %3</source>
        <translation>ist %1, sagt %2: %3</translation>
    </message>
</context>
<context>
    <name>trainyard::FieldEditor</name>
    <message>
        <source>required</source>
        <translation>erforderlich</translation>
    </message>
    <message>
        <source>Pick columns (Alt+Down)</source>
        <translation>Spalten wählen (Alt+Runter)</translation>
    </message>
    <message>
        <source>Choose a file (Alt+Down)</source>
        <translation>Datei wählen (Alt+Runter)</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>nicht gesetzt</translation>
    </message>
    <message>
        <source>default: %1</source>
        <translation>Vorgabe: %1</translation>
    </message>
    <message>
        <source>name: value</source>
        <translation>Name: Wert</translation>
    </message>
    <message>
        <source>one to a line</source>
        <translation>eines pro Zeile</translation>
    </message>
    <message>
        <source>Use the parameter&apos;s value, %1, in its place (Alt+P)</source>
        <translation>Stattdessen den Wert des Parameters verwenden, %1 (Alt+P)</translation>
    </message>
    <message>
        <source>Make this a pipeline parameter (Alt+P)</source>
        <translation>Zu einem Parameter der Pipeline machen (Alt+P)</translation>
    </message>
    <message>
        <source>chosen by tuning</source>
        <translation>wird optimiert</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>%1 ändern</translation>
    </message>
    <message>
        <source>use a parameter&apos;s value</source>
        <translation>Parameterwert verwenden</translation>
    </message>
    <message>
        <source>make a parameter</source>
        <translation>Parameter anlegen</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>Datei wählen</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>Pick</source>
        <translation>Wählen</translation>
    </message>
    <message>
        <source>Its name</source>
        <translation>Ihr Name</translation>
    </message>
</context>
<context>
    <name>trainyard::FileEditor</name>
    <message>
        <source>Cannot save %1: %2.</source>
        <translation>%1 lässt sich nicht speichern: %2.</translation>
    </message>
    <message>
        <source>%1 was changed by another program, so your edits were saved as %2.</source>
        <translation>%1 wurde von einem anderen Programm geändert, daher wurden Ihre Änderungen als %2 gespeichert.</translation>
    </message>
</context>
<context>
    <name>trainyard::FindingList</name>
    <message>
        <source>What is wrong</source>
        <translation>Was nicht stimmt</translation>
    </message>
    <message>
        <source>Show the run</source>
        <translation>Lauf zeigen</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>trainyard::FiringList</name>
    <message>
        <source>Show the run</source>
        <translation>Lauf zeigen</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Nothing has happened yet. Each event will be listed here with its run.</source>
        <translation>Noch ist nichts geschehen. Jedes Ereignis erscheint hier mit seinem Lauf.</translation>
    </message>
    <message>
        <source>Trigger history</source>
        <translation>Verlauf des Auslösers</translation>
    </message>
    <message>
        <source>What became of the event</source>
        <translation>Was aus dem Ereignis wurde</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Ereignis</translation>
    </message>
</context>
<context>
    <name>trainyard::FoldedForm</name>
    <message>
        <source>Search the fields</source>
        <translation>Felder durchsuchen</translation>
    </message>
    <message>
        <source>No field matches</source>
        <translation>Kein Feld passt</translation>
    </message>
</context>
<context>
    <name>trainyard::ForkDialog</name>
    <message>
        <source>Fork the run</source>
        <translation>Lauf abzweigen</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>A new run goes on from this checkpoint. An empty field keeps the value that is shown in grey.</source>
        <translation>Ein neuer Lauf setzt an diesem Checkpoint fort. Ein leeres Feld behält den grau gezeigten Wert.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>%1, saved %2</source>
        <translation>%1, gespeichert %2</translation>
    </message>
    <message>
        <source>The newest, saved %1</source>
        <translation>Der neueste, gespeichert %1</translation>
    </message>
    <message>
        <source>Start the fork</source>
        <translation>Abzweigung starten</translation>
    </message>
</context>
<context>
    <name>trainyard::Formulas</name>
    <message>
        <source>Has a value</source>
        <translation>Hat einen Wert</translation>
    </message>
    <message>
        <source>Is</source>
        <translation>Ist</translation>
    </message>
    <message>
        <source>Is not</source>
        <translation>Ist nicht</translation>
    </message>
    <message>
        <source>Contains</source>
        <translation>Enthält</translation>
    </message>
    <message>
        <source>Is true</source>
        <translation>Ist wahr</translation>
    </message>
    <message>
        <source>Is false</source>
        <translation>Ist falsch</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Ab</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vor</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>Mindestens</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>Zwischen</translation>
    </message>
    <message>
        <source>Whether it is missing</source>
        <translation>Ob der Wert fehlt</translation>
    </message>
    <message>
        <source>Tidy its case and spaces</source>
        <translation>Schreibweise und Leerzeichen bereinigen</translation>
    </message>
    <message>
        <source>Fill in missing values</source>
        <translation>Fehlende Werte auffüllen</translation>
    </message>
    <message>
        <source>As a number</source>
        <translation>Als Zahl</translation>
    </message>
    <message>
        <source>Its length</source>
        <translation>Die Länge</translation>
    </message>
    <message>
        <source>Its year</source>
        <translation>Das Jahr</translation>
    </message>
    <message>
        <source>Its month</source>
        <translation>Der Monat</translation>
    </message>
    <message>
        <source>Its weekday</source>
        <translation>Der Wochentag</translation>
    </message>
    <message>
        <source>Its logarithm</source>
        <translation>Der Logarithmus</translation>
    </message>
    <message>
        <source>Keep within bounds</source>
        <translation>In Grenzen halten</translation>
    </message>
    <message>
        <source>Number of rows</source>
        <translation>Anzahl der Zeilen</translation>
    </message>
    <message>
        <source>Number of different values</source>
        <translation>Anzahl verschiedener Werte</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>Minimum</translation>
    </message>
    <message>
        <source>Greatest</source>
        <translation>Maximum</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>Summe</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittelwert</translation>
    </message>
</context>
<context>
    <name>trainyard::GanttView</name>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>%1, attempt %2</source>
        <translation>%1, Anlauf %2</translation>
    </message>
</context>
<context>
    <name>trainyard::GpuGrid</name>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
</context>
<context>
    <name>trainyard::GpuTile</name>
    <message>
        <source>Lost</source>
        <translation>Verloren</translation>
    </message>
    <message>
        <source>Memory errors</source>
        <translation>Speicherfehler</translation>
    </message>
    <message>
        <source>Throttled</source>
        <translation>Gedrosselt</translation>
    </message>
    <message>
        <source>Too hot</source>
        <translation>Zu heiß</translation>
    </message>
    <message>
        <source>Lagging</source>
        <translation>Hinkt nach</translation>
    </message>
    <message>
        <source>unavailable</source>
        <translation>nicht verfügbar</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>at its power limit</source>
        <translation>an der Leistungsgrenze</translation>
    </message>
    <message>
        <source>by heat</source>
        <translation>wegen Hitze</translation>
    </message>
    <message>
        <source>by its hardware</source>
        <translation>durch die Hardware</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>GPU %1 of %2</source>
        <translation>GPU %1 von %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>Prozess %1</translation>
    </message>
    <message>
        <source>%1 of %2, process %3</source>
        <translation>%1 von %2, Prozess %3</translation>
    </message>
    <message>
        <source>Busy: %1</source>
        <translation>Auslastung: %1</translation>
    </message>
    <message>
        <source>Memory: %1</source>
        <translation>Speicher: %1</translation>
    </message>
    <message>
        <source>Power: %1</source>
        <translation>Leistung: %1</translation>
    </message>
    <message>
        <source>Temperature: %1</source>
        <translation>Temperatur: %1</translation>
    </message>
    <message>
        <source>Clock: %1</source>
        <translation>Takt: %1</translation>
    </message>
    <message>
        <source>Throttling: %1</source>
        <translation>Drosselung: %1</translation>
    </message>
    <message>
        <source>Memory errors: %1</source>
        <translation>Speicherfehler: %1</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>Frei</translation>
    </message>
    <message>
        <source>Held by %1</source>
        <translation>Belegt von %1</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
</context>
<context>
    <name>trainyard::GraphScene</name>
    <message>
        <source>of the group</source>
        <translation>der Gruppe</translation>
    </message>
    <message>
        <source>%1, tuned</source>
        <translation>%1, optimiert</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 Schritt</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 Schritte</translation>
    </message>
    <message>
        <source>loop of %1</source>
        <translation>Schleife, %1</translation>
    </message>
    <message>
        <source>group of %1</source>
        <translation>Gruppe, %1</translation>
    </message>
    <message>
        <source>if %1</source>
        <translation>wenn %1</translation>
    </message>
    <message>
        <source>runs even after a failure</source>
        <translation>läuft auch nach einem Fehler</translation>
    </message>
    <message>
        <source>new input</source>
        <translation>neue Eingabe</translation>
    </message>
    <message>
        <source>new output</source>
        <translation>neue Ausgabe</translation>
    </message>
    <message>
        <source>%1 workers</source>
        <translation>%1 Worker</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 GPU</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1 GPUs</translation>
    </message>
</context>
<context>
    <name>trainyard::GraphView</name>
    <message>
        <source>Pipeline graph</source>
        <translation>Graph der Pipeline</translation>
    </message>
    <message>
        <source>Optional: %1</source>
        <translation>Optional: %1</translation>
    </message>
    <message>
        <source>Type: %1</source>
        <translation>Typ: %1</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>Übersichtskarte</translation>
    </message>
</context>
<context>
    <name>trainyard::HealthView</name>
    <message>
        <source>Health</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation>Aufrufstapel</translation>
    </message>
    <message>
        <source>Nothing looks wrong.</source>
        <translation>Nichts fällt auf.</translation>
    </message>
    <message>
        <source>Nothing looks wrong apart from the alerts above.</source>
        <translation>Außer den Warnungen oben fällt nichts auf.</translation>
    </message>
    <message>
        <source>running</source>
        <translation>läuft</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>wartet</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>Prozess %1</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1, Rang %2</translation>
    </message>
    <message>
        <source>The mean use and power, and the peak memory and temperature.</source>
        <translation>Mittlere Auslastung und Leistung, Höchstwerte von Speicher und Temperatur.</translation>
    </message>
    <message>
        <source>WHERE EACH SILENT RANK STANDS</source>
        <translation>WO JEDER STUMME RANG STEHT</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rang</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>Stelle</translation>
    </message>
</context>
<context>
    <name>trainyard::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>Tastenkürzel</translation>
    </message>
    <message>
        <source>Ctrl+/</source>
        <translation>Ctrl+/</translation>
    </message>
    <message>
        <source>About Trainyard</source>
        <translation>Über Trainyard</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>Auf dieser Seite suchen</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>Vorwärts</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>Inhalt</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Wo</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Tasten</translation>
    </message>
    <message>
        <source>Select a step</source>
        <translation>Einen Schritt wählen</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>Pfeiltasten</translation>
    </message>
    <message>
        <source>Select more steps</source>
        <translation>Weitere Schritte wählen</translation>
    </message>
    <message>
        <source>Shift+Arrows</source>
        <translation>Umschalt+Pfeiltasten</translation>
    </message>
    <message>
        <source>Move the selection</source>
        <translation>Auswahl verschieben</translation>
    </message>
    <message>
        <source>Alt+Arrows</source>
        <translation>Alt+Pfeiltasten</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>Ansicht verschieben</translation>
    </message>
    <message>
        <source>Ctrl+Arrows</source>
        <translation>Strg+Pfeiltasten</translation>
    </message>
    <message>
        <source>Canvas</source>
        <translation>Fläche</translation>
    </message>
    <message>
        <source>Version %1, with Qt %2</source>
        <translation>Version %1, mit Qt %2</translation>
    </message>
    <message>
        <source>Workspace: %1</source>
        <translation>Arbeitsbereich: %1</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>Build a pipeline, watch it train, and keep the models that pass.</source>
        <translation>Pipeline bauen, das Training verfolgen und die Modelle behalten, die bestehen.</translation>
    </message>
</context>
<context>
    <name>trainyard::HistogramText</name>
    <message>
        <source>from %1 to %2</source>
        <translation>von %1 bis %2</translation>
    </message>
    <message>
        <source>, target %1</source>
        <translation>, Zielspalte %1</translation>
    </message>
</context>
<context>
    <name>trainyard::HistoryView</name>
    <message>
        <source>Which was</source>
        <translation>Wer war</translation>
    </message>
    <message>
        <source>on</source>
        <translation>am</translation>
    </message>
    <message>
        <source>Show older entries</source>
        <translation>Ältere Einträge zeigen</translation>
    </message>
    <message>
        <source>Show that run</source>
        <translation>Diesen Lauf zeigen</translation>
    </message>
    <message>
        <source>Alias to look up</source>
        <translation>Gesuchter Alias</translation>
    </message>
    <message>
        <source>Time to look up</source>
        <translation>Gesuchter Zeitpunkt</translation>
    </message>
    <message>
        <source>today, or YYYY-MM-DD HH:MM</source>
        <translation>today oder JJJJ-MM-TT HH:MM</translation>
    </message>
    <message>
        <source>Version at that time</source>
        <translation>Version zu dieser Zeit</translation>
    </message>
    <message>
        <source>Grounds</source>
        <translation>Begründung</translation>
    </message>
    <message>
        <source>History of the model</source>
        <translation>Verlauf des Modells</translation>
    </message>
    <message>
        <source>Roll back %1</source>
        <translation>%1 zurücksetzen</translation>
    </message>
    <message>
        <source>No version</source>
        <translation>Keine Version</translation>
    </message>
    <message>
        <source>%1 (now deleted), since %2</source>
        <translation>%1 (inzwischen gelöscht), seit %2</translation>
    </message>
    <message>
        <source>%1, since %2</source>
        <translation>%1, seit %2</translation>
    </message>
    <message>
        <source>No note or evidence is on record.</source>
        <translation>Keine Notiz und kein Beleg sind vermerkt.</translation>
    </message>
</context>
<context>
    <name>trainyard::HostPanel</name>
    <message>
        <source>No GPU</source>
        <translation>Keine GPU</translation>
    </message>
    <message>
        <source>%1 CPUs, busy: %2  ·  Memory: %3</source>
        <translation>%1 CPUs, ausgelastet: %2  ·  Speicher: %3</translation>
    </message>
    <message>
        <source>No GPU. %1</source>
        <translation>Keine GPU. %1</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>Unavailable</source>
        <translation>Nicht verfügbar</translation>
    </message>
</context>
<context>
    <name>trainyard::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Step name</source>
        <translation>Name des Schritts</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>This step is kept as it is written.</source>
        <translation>Dieser Schritt bleibt, wie er geschrieben ist.</translation>
    </message>
    <message>
        <source>Drag a wire here, or write NAME: STEP.PORT.</source>
        <translation>Ziehen Sie eine Verbindung hierher oder schreiben Sie NAME: STEP.PORT.</translation>
    </message>
    <message>
        <source>The files and folders that the program needs. It sees no others.</source>
        <translation>Die Dateien und Ordner, die das Programm braucht. Andere sieht es nicht.</translation>
    </message>
    <message>
        <source>Each with its type: %1.</source>
        <translation>Jeweils mit Typ: %1.</translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation>Umgebungsvariablen.</translation>
    </message>
    <message>
        <source>VARIABLE: NAME, for a secret that was set with trainyard secrets set.</source>
        <translation>VARIABLE: NAME, für ein Geheimnis, das mit trainyard secrets set gesetzt wurde.</translation>
    </message>
    <message>
        <source>A container image to run in, or one of: %1.</source>
        <translation>Ein Container-Image zum Ausführen oder eines von: %1.</translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation>EINGABEN</translation>
    </message>
    <message>
        <source>Drag a wire to the step, or write NAME: STEP.PORT.</source>
        <translation>Ziehen Sie eine Verbindung zum Schritt oder schreiben Sie NAME: STEP.PORT.</translation>
    </message>
    <message>
        <source>COMPUTE</source>
        <translation>RECHENLEISTUNG</translation>
    </message>
    <message>
        <source>In place of workers: primary, workers, servers and evaluator, each with its count.</source>
        <translation>Anstelle von workers: primary, workers, servers und evaluator, jeweils mit Anzahl.</translation>
    </message>
    <message>
        <source>FAILURES AND CACHING</source>
        <translation>FEHLER UND CACHE</translation>
    </message>
    <message>
        <source>A list such as [1, 2], ${{ steps.STEP.PORT }} for a list that a step gives, or ${{ inputs.PORT }} for a list of files. Its steps see ${{ item }}.</source>
        <translation>Eine Liste wie [1, 2], ${{ steps.STEP.PORT }} für die Liste eines Schritts oder ${{ inputs.PORT }} für eine Liste von Dateien. Die Schritte darin sehen ${{ item }}.</translation>
    </message>
    <message>
        <source>Values that its steps see as ${{ params.NAME }}.</source>
        <translation>Werte, die die Schritte darin als ${{ params.NAME }} sehen.</translation>
    </message>
    <message>
        <source>WHEN IT RUNS</source>
        <translation>WANN ER LÄUFT</translation>
    </message>
    <message>
        <source>Skipped unless this holds, as in steps.count.rows &gt; 100 &amp;&amp; params.mode == &apos;full&apos;.</source>
        <translation>Wird übersprungen, wenn dies nicht gilt, etwa steps.count.rows &gt; 100 &amp;&amp; params.mode == &apos;full&apos;.</translation>
    </message>
    <message>
        <source>Steps to wait for, besides those that feed it.</source>
        <translation>Schritte, auf die zusätzlich zu den Zulieferern gewartet wird.</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Select a step to edit it.</source>
        <translation>Wählen Sie einen Schritt, um ihn zu bearbeiten.</translation>
    </message>
    <message>
        <source>What its runs are listed under.</source>
        <translation>Darunter werden ihre Läufe aufgeführt.</translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation>PARAMETER</translation>
    </message>
    <message>
        <source>New parameter</source>
        <translation>Neuer Parameter</translation>
    </message>
    <message>
        <source>add a parameter</source>
        <translation>Parameter hinzufügen</translation>
    </message>
    <message>
        <source>A step uses one as ${{ params.NAME }}, and each run can give it another value. Empty one to remove it.</source>
        <translation>Ein Schritt nutzt ihn als ${{ params.NAME }}, und jeder Lauf kann einen anderen Wert geben. Zum Entfernen leeren.</translation>
    </message>
    <message>
        <source>TUNING</source>
        <translation>OPTIMIERUNG</translation>
    </message>
    <message>
        <source>change the tuning</source>
        <translation>Optimierung ändern</translation>
    </message>
    <message>
        <source>Python packages, one on each line, or a requirements.txt, pyproject.toml or uv.lock.</source>
        <translation>Python-Pakete, eines je Zeile, oder eine requirements.txt, pyproject.toml oder uv.lock.</translation>
    </message>
    <message>
        <source>The command line. ${{ inputs.NAME }} and ${{ outputs.NAME }} give paths.</source>
        <translation>Die Befehlszeile. ${{ inputs.NAME }} und ${{ outputs.NAME }} ergeben Pfade.</translation>
    </message>
    <message>
        <source>MORE OPTIONS</source>
        <translation>WEITERE OPTIONEN</translation>
    </message>
    <message>
        <source>Open the code</source>
        <translation>Code öffnen</translation>
    </message>
</context>
<context>
    <name>trainyard::Language</name>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
</context>
<context>
    <name>trainyard::Leaderboard</name>
    <message>
        <source>Leaderboard</source>
        <translation>Rangliste</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Loss out of fold</source>
        <translation>Kreuzvalidierter Verlust</translation>
    </message>
    <message>
        <source>Weight in the ensemble</source>
        <translation>Gewicht im Ensemble</translation>
    </message>
    <message>
        <source>The log loss, or for a quantity the root mean squared error. Lower is better.</source>
        <translation>Der Log-Loss, bei einer Größe die Wurzel des mittleren quadratischen Fehlers. Kleiner ist besser.</translation>
    </message>
    <message>
        <source>Each model appears here as soon as it is trained.</source>
        <translation>Jedes Modell erscheint hier, sobald es trainiert ist.</translation>
    </message>
    <message>
        <source>Ensemble</source>
        <translation>Ensemble</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>nicht verwendet</translation>
    </message>
</context>
<context>
    <name>trainyard::LineageCanvas</name>
    <message>
        <source>data %1</source>
        <translation>Daten %1</translation>
    </message>
    <message>
        <source>code %1</source>
        <translation>Code %1</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>Lauf %1</translation>
    </message>
    <message>
        <source>version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Click for every model that came from it.</source>
        <translation>Klicken zeigt jedes Modell, das daraus entstand.</translation>
    </message>
    <message>
        <source>Click to show the run.</source>
        <translation>Klicken zeigt den Lauf.</translation>
    </message>
    <message>
        <source>Lineage graph</source>
        <translation>Herkunftsgraph</translation>
    </message>
    <message>
        <source>registered folder</source>
        <translation>registrierter Ordner</translation>
    </message>
    <message>
        <source>imported archive</source>
        <translation>importiertes Archiv</translation>
    </message>
</context>
<context>
    <name>trainyard::LineageView</name>
    <message>
        <source>Back to the version</source>
        <translation>Zurück zur Version</translation>
    </message>
    <message>
        <source>List them</source>
        <translation>Auflisten</translation>
    </message>
    <message>
        <source>About the graph</source>
        <translation>Über den Graphen</translation>
    </message>
    <message>
        <source>Click a file for every model that came from it.</source>
        <translation>Ein Klick auf eine Datei zeigt jedes Modell, das daraus entstand.</translation>
    </message>
    <message>
        <source>No registered model came from this content of %1.</source>
        <translation>Aus diesem Inhalt von %1 entstand kein registriertes Modell.</translation>
    </message>
    <message>
        <source>One version came from %1.</source>
        <translation>Eine Version entstand aus %1.</translation>
    </message>
    <message>
        <source>%L1 versions came from %2.</source>
        <translation>%L1 Versionen entstanden aus %2.</translation>
    </message>
    <message>
        <source>Dashed: only for the evaluation.</source>
        <translation>Gestrichelt: nur für die Auswertung.</translation>
    </message>
</context>
<context>
    <name>trainyard::LiveChart</name>
    <message>
        <source>Chart menu</source>
        <translation>Diagrammmenü</translation>
    </message>
    <message>
        <source>No reading falls on these steps. Try the time axis.</source>
        <translation>Auf diese Schritte fällt kein Messwert. Versuchen Sie die Zeitachse.</translation>
    </message>
    <message>
        <source>No points here.</source>
        <translation>Hier gibt es keine Punkte.</translation>
    </message>
    <message>
        <source>Show only this chart</source>
        <translation>Nur dieses Diagramm zeigen</translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation>Zoom zurücksetzen</translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation>Als %1 exportieren…</translation>
    </message>
</context>
<context>
    <name>trainyard::LivePreviews</name>
    <message>
        <source>Connect a table to list its columns</source>
        <translation>Tabelle verbinden, um die Spalten zu sehen</translation>
    </message>
    <message>
        <source>Run up to %1 to list its columns</source>
        <translation>Bis %1 ausführen, um die Spalten zu sehen</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>Spalten werden gelesen…</translation>
    </message>
    <message>
        <source>%1 needs attention first.</source>
        <translation>Zuerst muss %1 korrigiert werden.</translation>
    </message>
    <message>
        <source>%1 has not been made yet.</source>
        <translation>%1 wurde noch nicht erzeugt.</translation>
    </message>
    <message>
        <source>%1 is read only by a run.</source>
        <translation>%1 wird erst von einem Lauf gelesen.</translation>
    </message>
</context>
<context>
    <name>trainyard::LogLines</name>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
</context>
<context>
    <name>trainyard::LogView</name>
    <message>
        <source>rank</source>
        <translation>Rang</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Attempt and rank</source>
        <translation>Anlauf und Rang</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>Vorheriger Treffer</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>Nächster Treffer</translation>
    </message>
    <message>
        <source>This run was not started by Trainyard, so its output is not here.</source>
        <translation>Trainyard hat diesen Lauf nicht gestartet, daher fehlt seine Ausgabe hier.</translation>
    </message>
    <message>
        <source>%1 has not run yet.</source>
        <translation>%1 ist noch nicht gelaufen.</translation>
    </message>
    <message>
        <source>No step has run yet.</source>
        <translation>Noch ist kein Schritt gelaufen.</translation>
    </message>
    <message>
        <source>Select a step to see its log.</source>
        <translation>Wählen Sie einen Schritt, um sein Protokoll zu sehen.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>Attempt %1, %2 %3</source>
        <translation>Anlauf %1, %2 %3</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>Kein Treffer</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 von %L2</translation>
    </message>
    <message>
        <source>Copied the first %L1 lines</source>
        <translation>Die ersten %L1 Zeilen wurden kopiert</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>Im Protokoll suchen</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>Folgen</translation>
    </message>
</context>
<context>
    <name>trainyard::MainWindow</name>
    <message>
        <source>Switch between light and dark</source>
        <translation>Zwischen hell und dunkel wechseln</translation>
    </message>
    <message>
        <source>Ctrl+Shift+L</source>
        <translation>Ctrl+Shift+L</translation>
    </message>
    <message>
        <source>Pipelines</source>
        <translation>Pipelines</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>Endpunkte</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation>Auslöser</translation>
    </message>
    <message>
        <source>Start the engine</source>
        <translation>Engine starten</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>%1 — Trainyard</source>
        <translation>%1 — Trainyard</translation>
    </message>
    <message>
        <source>Choose a project</source>
        <translation>Projekt wählen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+J</source>
        <translation>Ctrl+Shift+J</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>Einstellungen…</translation>
    </message>
    <message>
        <source>Ctrl+,</source>
        <translation>Ctrl+,</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
</context>
<context>
    <name>trainyard::ManualView</name>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>The manual is not installed. It belongs in %1.</source>
        <translation>Das Handbuch ist nicht installiert. Es gehört nach %1.</translation>
    </message>
</context>
<context>
    <name>trainyard::MediaPanel</name>
    <message>
        <source>Logged items</source>
        <translation>Aufgezeichnete Einträge</translation>
    </message>
    <message>
        <source>Logged text</source>
        <translation>Aufgezeichneter Text</translation>
    </message>
    <message>
        <source>Nothing was logged up to this step.</source>
        <translation>Bis zu diesem Schritt wurde nichts aufgezeichnet.</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>the last %1 of %2</source>
        <translation>die letzten %1 von %2</translation>
    </message>
    <message>
        <source>This cannot be shown. %1</source>
        <translation>Das lässt sich nicht zeigen. %1</translation>
    </message>
    <message>
        <source>%1 of %2 rows</source>
        <translation>%1 von %2 Zeilen</translation>
    </message>
    <message>
        <source>Logged table</source>
        <translation>Aufgezeichnete Tabelle</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>Abspielen</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>No preview</source>
        <translation>Keine Vorschau</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>Logged histogram</source>
        <translation>Aufgezeichnetes Histogramm</translation>
    </message>
    <message>
        <source>No program opens it. Save it instead.</source>
        <translation>Kein Programm öffnet die Datei. Speichern Sie sie stattdessen.</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Speichern…</translation>
    </message>
</context>
<context>
    <name>trainyard::MediaView</name>
    <message>
        <source>Logged media</source>
        <translation>Aufgezeichnete Medien</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>Trainingsschritt</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>There is nothing here yet. The images, audio, text, tables and histograms that a script logs with W&amp;B, TensorBoard or MLflow appear here.</source>
        <translation>Hier ist noch nichts. Bilder, Ton, Text, Tabellen und Histogramme, die ein Skript mit W&amp;B, TensorBoard oder MLflow aufzeichnet, erscheinen hier.</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>Bilder</translation>
    </message>
    <message>
        <source>Audio</source>
        <translation>Ton</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>Histogramm</translation>
    </message>
    <message>
        <source>Filter to see the rest.</source>
        <translation>Filtern Sie, um die übrigen zu sehen.</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>Die ersten %1 von %2</translation>
    </message>
    <message>
        <source>Filter media</source>
        <translation>Medien filtern</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
</context>
<context>
    <name>trainyard::MetricTrend</name>
    <message>
        <source>Metric across versions</source>
        <translation>Metrik über die Versionen</translation>
    </message>
    <message>
        <source>Chart across versions</source>
        <translation>Diagramm über die Versionen</translation>
    </message>
    <message>
        <source>by version of %1</source>
        <translation>nach Version von %1</translation>
    </message>
    <message>
        <source>× other test rows, not comparable</source>
        <translation>× andere Testzeilen, nicht vergleichbar</translation>
    </message>
</context>
<context>
    <name>trainyard::MistakesPage</name>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Schwelle</translation>
    </message>
    <message>
        <source>Choose a cell to see its rows.</source>
        <translation>Wählen Sie eine Zelle, um ihre Zeilen zu sehen.</translation>
    </message>
    <message>
        <source>is %1, and %2 says %3</source>
        <translation>ist %1, und %2 sagt %3</translation>
    </message>
</context>
<context>
    <name>trainyard::ModelsPage</name>
    <message>
        <source>Registered models</source>
        <translation>Registrierte Modelle</translation>
    </message>
    <message>
        <source>The registry is empty. A pipeline that ends in a model.register step adds its model here. The menu above takes a folder or an archive.</source>
        <translation>Die Registry ist leer. Eine Pipeline, die mit model.register endet, legt ihr Modell hier ab. Das Menü oben nimmt einen Ordner oder ein Archiv an.</translation>
    </message>
    <message>
        <source>Go to Pipelines</source>
        <translation>Zu den Pipelines</translation>
    </message>
    <message>
        <source>Search the versions</source>
        <translation>Versionen durchsuchen</translation>
    </message>
    <message>
        <source>Count of versions</source>
        <translation>Zahl der Versionen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Select 2 to %1 versions with Ctrl or Shift.</source>
        <translation>Wählen Sie mit Strg oder Umschalt 2 bis %1 Versionen.</translation>
    </message>
    <message>
        <source>More for the registry</source>
        <translation>Mehr zur Registry</translation>
    </message>
    <message>
        <source>More for this model</source>
        <translation>Mehr zu diesem Modell</translation>
    </message>
    <message>
        <source>All models</source>
        <translation>Alle Modelle</translation>
    </message>
    <message>
        <source>1 version</source>
        <translation>1 Version</translation>
    </message>
    <message>
        <source>%L1 versions</source>
        <translation>%L1 Versionen</translation>
    </message>
    <message>
        <source>No version has been registered yet. A model&apos;s history shows what gates have refused.</source>
        <translation>Noch ist keine Version registriert. Der Verlauf eines Modells zeigt, was Gates abgelehnt haben.</translation>
    </message>
    <message>
        <source>No version matches.</source>
        <translation>Keine Version passt.</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>Suche leeren</translation>
    </message>
    <message>
        <source>Search: churn  label:team=growth  roc_auc&gt;0.9</source>
        <translation>Suche: churn  label:team=growth  roc_auc&gt;0.9</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>No run of this project has registered a model.</source>
        <translation>Kein Lauf dieses Projekts hat ein Modell registriert.</translation>
    </message>
    <message>
        <source>Show all projects</source>
        <translation>Alle Projekte zeigen</translation>
    </message>
    <message>
        <source>Compare with its base</source>
        <translation>Mit dem Basismodell vergleichen</translation>
    </message>
    <message>
        <source>Score a file…</source>
        <translation>Datei bewerten…</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>Untersuchen</translation>
    </message>
    <message>
        <source>Importance, calibration, threshold, worst slices, and why it predicts what it does</source>
        <translation>Wichtigkeit, Kalibrierung, Schwelle, schlechteste Segmente und die Gründe seiner Vorhersagen</translation>
    </message>
    <message>
        <source>Listed model</source>
        <translation>Modell in der Liste</translation>
    </message>
    <message>
        <source>Selected: %1</source>
        <translation>Gewählt: %1</translation>
    </message>
</context>
<context>
    <name>trainyard::MomentPanel</name>
    <message>
        <source>Rows of the batch</source>
        <translation>Zeilen des Batches</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Behind the point</source>
        <translation>Hinter dem Punkt</translation>
    </message>
    <message>
        <source>Close the log</source>
        <translation>Protokoll schließen</translation>
    </message>
    <message>
        <source>Log at %1</source>
        <translation>Protokoll um %1</translation>
    </message>
    <message>
        <source>Log at step %1, %2</source>
        <translation>Protokoll bei Schritt %1, %2</translation>
    </message>
    <message>
        <source>Rows of batch %1</source>
        <translation>Zeilen von Batch %1</translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation>Zeilen werden gesucht…</translation>
    </message>
    <message>
        <source>Fork from before here</source>
        <translation>Vor dieser Stelle abzweigen</translation>
    </message>
    <message>
        <source>%1 has no checkpoint from before this point.</source>
        <translation>%1 hat keinen Checkpoint vor dieser Stelle.</translation>
    </message>
</context>
<context>
    <name>trainyard::NodeText</name>
    <message>
        <source>%1 of %2 iterations</source>
        <translation>%1 von %2 Durchläufen</translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation>%1, %2 fehlgeschlagen</translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation>%1 von %2 Versuchen</translation>
    </message>
    <message>
        <source>%1, best %2</source>
        <translation>%1, bester %2</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 Zeilen</translation>
    </message>
    <message>
        <source>%1 / %2 / %3 rows</source>
        <translation>%1 / %2 / %3 Zeilen</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>noch %1</translation>
    </message>
    <message>
        <source>Will be skipped</source>
        <translation>Wird übersprungen</translation>
    </message>
    <message>
        <source>took %1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>Will run</source>
        <translation>Steht an</translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>Bitte prüfen</translation>
    </message>
    <message>
        <source>same as in run %1</source>
        <translation>wie in Lauf %1</translation>
    </message>
</context>
<context>
    <name>trainyard::NoticesDialog</name>
    <message>
        <source>Notices</source>
        <translation>Meldungen</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>Kanäle</translation>
    </message>
    <message>
        <source>Latest notices</source>
        <translation>Letzte Meldungen</translation>
    </message>
    <message>
        <source>Channel&apos;s name</source>
        <translation>Name des Kanals</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Webhook or command</source>
        <translation>Webhook oder Befehl</translation>
    </message>
    <message>
        <source>A webhook in Slack&apos;s format, or a command</source>
        <translation>Ein Webhook im Slack-Format oder ein Befehl</translation>
    </message>
    <message>
        <source>Failed runs, refused models, drift and the ends of rollouts are sent to each channel, also while this window is closed.</source>
        <translation>Fehlgeschlagene Läufe, abgelehnte Modelle, Drift und das Ende von Rollouts gehen an jeden Kanal, auch wenn dieses Fenster geschlossen ist.</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>Test senden</translation>
    </message>
    <message>
        <source>Delivered.</source>
        <translation>Zugestellt.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Give a name, and a webhook or a command.</source>
        <translation>Geben Sie einen Namen und einen Webhook oder Befehl an.</translation>
    </message>
    <message>
        <source>a webhook</source>
        <translation>ein Webhook</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>Kanal</translation>
    </message>
    <message>
        <source>Through</source>
        <translation>Über</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problem</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Wann</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>Meldung</translation>
    </message>
</context>
<context>
    <name>trainyard::Notifier</name>
    <message>
        <source>The trigger %1 needs a look</source>
        <translation>Bitte den Auslöser %1 prüfen</translation>
    </message>
    <message>
        <source>%1 needs a look</source>
        <translation>Bitte %1 prüfen</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>It took %1.</source>
        <translation>Es dauerte %1.</translation>
    </message>
</context>
<context>
    <name>trainyard::OutputOffers</name>
    <message>
        <source>FILES THAT IT WROTE</source>
        <translation>GESCHRIEBENE DATEIEN</translation>
    </message>
    <message>
        <source>Add as output</source>
        <translation>Als Ausgabe hinzufügen</translation>
    </message>
    <message>
        <source>Add %1 as an output</source>
        <translation>%1 als Ausgabe hinzufügen</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>Registrieren</translation>
    </message>
    <message>
        <source>Register %1</source>
        <translation>%1 registrieren</translation>
    </message>
    <message>
        <source>add an output</source>
        <translation>Ausgabe hinzufügen</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelContent</name>
    <message>
        <source>No run has %1. To divide, put spaces around the slash.</source>
        <translation>Kein Lauf hat %1. Setzen Sie zum Teilen Leerzeichen um den Schrägstrich.</translation>
    </message>
    <message>
        <source>No run has %1.</source>
        <translation>Kein Lauf hat %1.</translation>
    </message>
    <message>
        <source>No points here.</source>
        <translation>Hier gibt es keine Punkte.</translation>
    </message>
    <message>
        <source>%1 of %2 runs have these values</source>
        <translation>%1 von %2 Läufen haben diese Werte</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelForm</name>
    <message>
        <source>Lines</source>
        <translation>Linien</translation>
    </message>
    <message>
        <source>Scatter plot</source>
        <translation>Streudiagramm</translation>
    </message>
    <message>
        <source>Parallel coordinates</source>
        <translation>Parallele Koordinaten</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Insert a metric or parameter</source>
        <translation>Metrik oder Parameter einfügen</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Titel</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>Glättung</translation>
    </message>
    <message>
        <source>A curve on each line, such as val/loss - train/loss, or exp(loss).</source>
        <translation>Eine Kurve je Zeile, etwa val/loss - train/loss oder exp(loss).</translation>
    </message>
    <message>
        <source>Two lines, x and y, such as param:lr and best:val_loss.</source>
        <translation>Zwei Zeilen, x und y, etwa param:lr und best:val_loss.</translation>
    </message>
    <message>
        <source>An axis on each line, such as param:lr or best:val_loss.</source>
        <translation>Eine Achse je Zeile, etwa param:lr oder best:val_loss.</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>Log-Skala</translation>
    </message>
    <message>
        <source>Take a whole row</source>
        <translation>Ganze Zeile einnehmen</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>Feld</translation>
    </message>
    <message>
        <source>The board&apos;s name</source>
        <translation>Name des Boards</translation>
    </message>
    <message>
        <source>New board</source>
        <translation>Neues Board</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>Anlegen</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelGrid</name>
    <message>
        <source>Panels</source>
        <translation>Felder</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelView</name>
    <message>
        <source>Panel menu</source>
        <translation>Menü des Felds</translation>
    </message>
    <message>
        <source>Left and Right choose a run, and Return opens it.</source>
        <translation>Links und Rechts wählen einen Lauf, die Eingabetaste öffnet ihn.</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
</context>
<context>
    <name>trainyard::ParallelCoordinates</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>Parallele Koordinaten</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>gestoppt</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>beendet</translation>
    </message>
    <message>
        <source>selected</source>
        <translation>gewählt</translation>
    </message>
    <message>
        <source>best</source>
        <translation>bester</translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterDialog</name>
    <message>
        <source>Run with parameters</source>
        <translation>Mit Parametern ausführen</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>This pipeline has no parameters. The button beside a field in the inspector makes one.</source>
        <translation>Diese Pipeline hat keine Parameter. Die Schaltfläche neben einem Feld im Inspektor legt einen an.</translation>
    </message>
    <message>
        <source>An empty field keeps the file&apos;s value. The file is not changed.</source>
        <translation>Ein leeres Feld behält den Wert der Datei. Die Datei wird nicht geändert.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>The present run goes on beside the new one, and stays under Runs.</source>
        <translation>Der jetzige Lauf geht neben dem neuen weiter und bleibt unter „Läufe“.</translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterRows</name>
    <message>
        <source>The pipeline has no parameters.</source>
        <translation>Die Pipeline hat keine Parameter.</translation>
    </message>
    <message>
        <source>The pipeline&apos;s parameters appear once it is chosen.</source>
        <translation>Die Parameter erscheinen, sobald die Pipeline gewählt ist.</translation>
    </message>
    <message>
        <source>Value of %1</source>
        <translation>Wert von %1</translation>
    </message>
    <message>
        <source>Origin of %1</source>
        <translation>Quelle von %1</translation>
    </message>
    <message>
        <source>A fixed value</source>
        <translation>Ein fester Wert</translation>
    </message>
    <message>
        <source>The event&apos;s %1</source>
        <translation>%1 des Ereignisses</translation>
    </message>
    <message>
        <source>From the call&apos;s body</source>
        <translation>Aus dem Inhalt des Aufrufs</translation>
    </message>
    <message>
        <source>Needed in every call</source>
        <translation>In jedem Aufruf nötig</translation>
    </message>
    <message>
        <source>Set by each event</source>
        <translation>Von jedem Ereignis gesetzt</translation>
    </message>
</context>
<context>
    <name>trainyard::PipelineDocument</name>
    <message>
        <source>Untitled</source>
        <translation>Unbenannt</translation>
    </message>
    <message>
        <source>%1 •</source>
        <translation>%1 •</translation>
    </message>
    <message>
        <source>This file belongs to another system, so it is shown and run, but not changed.</source>
        <translation>Diese Datei gehört zu einem anderen System. Sie wird gezeigt und ausgeführt, aber nicht geändert.</translation>
    </message>
    <message>
        <source>move the paths</source>
        <translation>Pfade anpassen</translation>
    </message>
    <message>
        <source>Cannot save %1: %2.</source>
        <translation>%1 lässt sich nicht speichern: %2.</translation>
    </message>
    <message>
        <source>reload from disk</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>add what the script needs</source>
        <translation>hinzufügen, was das Skript braucht</translation>
    </message>
</context>
<context>
    <name>trainyard::PipelinesPage</name>
    <message>
        <source>Welcome</source>
        <translation>Willkommen</translation>
    </message>
    <message>
        <source>restore unsaved edits</source>
        <translation>Ungespeichertes wiederherstellen</translation>
    </message>
    <message>
        <source>Your unsaved edits were restored.</source>
        <translation>Ihre ungespeicherten Änderungen wurden wiederhergestellt.</translation>
    </message>
    <message>
        <source>Open a pipeline</source>
        <translation>Pipeline öffnen</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>Pipelines (*.yaml *.yml *.json)</translation>
    </message>
    <message>
        <source>Close the pipeline</source>
        <translation>Pipeline schließen</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>Änderungen an %1 speichern?</translation>
    </message>
    <message>
        <source>The trigger %1 now starts this pipeline for each new file.</source>
        <translation>Der Auslöser %1 startet diese Pipeline jetzt für jede neue Datei.</translation>
    </message>
    <message>
        <source>show what ran</source>
        <translation>zeigen, was lief</translation>
    </message>
    <message>
        <source>This is the pipeline as run %1 ran it.</source>
        <translation>So hat Lauf %1 die Pipeline ausgeführt.</translation>
    </message>
    <message>
        <source>The file is different now, and saving this would replace it.</source>
        <translation>Die Datei ist inzwischen anders, und Speichern würde sie ersetzen.</translation>
    </message>
    <message>
        <source>Open today&apos;s file</source>
        <translation>Heutige Datei öffnen</translation>
    </message>
    <message>
        <source>fill in the template</source>
        <translation>Vorlage ausfüllen</translation>
    </message>
</context>
<context>
    <name>trainyard::ProblemList</name>
    <message>
        <source>No problems.</source>
        <translation>Keine Probleme.</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Probleme</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problem</translation>
    </message>
    <message>
        <source>Show this line</source>
        <translation>Diese Zeile anzeigen</translation>
    </message>
</context>
<context>
    <name>trainyard::ProfileRow</name>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>Fehlend</translation>
    </message>
    <message>
        <source>Distribution</source>
        <translation>Verteilung</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Profiles of the columns</source>
        <translation>Profile der Spalten</translation>
    </message>
</context>
<context>
    <name>trainyard::ProfileView</name>
    <message>
        <source>Traces</source>
        <translation>Traces</translation>
    </message>
    <message>
        <source>Costliest kernels</source>
        <translation>Teuerste Kernel</translation>
    </message>
    <message>
        <source>Reading the traces…</source>
        <translation>Traces werden gelesen…</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>The figures are the GPU&apos;s.</source>
        <translation>Die Zahlen sind die der GPU.</translation>
    </message>
    <message>
        <source>The figures are the CPU&apos;s.</source>
        <translation>Die Zahlen sind die der CPU.</translation>
    </message>
    <message>
        <source>Scroll to zoom, and drag to pan.</source>
        <translation>Scrollen zoomt, Ziehen verschiebt.</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rang</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Compute time</source>
        <translation>Rechenzeit</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>Kommunikation</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>Leerlauf</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Trace</translation>
    </message>
    <message>
        <source>Own time</source>
        <translation>Eigene Zeit</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
</context>
<context>
    <name>trainyard::ProjectPicker</name>
    <message>
        <source>Shown project</source>
        <translation>Gezeigtes Projekt</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>Alle Projekte</translation>
    </message>
</context>
<context>
    <name>trainyard::PromoteDialog</name>
    <message>
        <source>Promote</source>
        <translation>Befördern</translation>
    </message>
    <message>
        <source>Promote anyway</source>
        <translation>Trotzdem befördern</translation>
    </message>
    <message>
        <source>Promote %1</source>
        <translation>%1 befördern</translation>
    </message>
    <message>
        <source>Alias to move</source>
        <translation>Zu verschiebender Alias</translation>
    </message>
    <message>
        <source>Note for the history</source>
        <translation>Notiz für den Verlauf</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>Optional</translation>
    </message>
    <message>
        <source>Where the alias is</source>
        <translation>Wo der Alias steht</translation>
    </message>
    <message>
        <source>Move the alias</source>
        <translation>Alias verschieben</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>Alias</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>The history keeps the note and this verdict with the move.</source>
        <translation>Der Verlauf bewahrt die Notiz und dieses Urteil mit der Verschiebung auf.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>No version is %1 yet.</source>
        <translation>Noch ist keine Version %1.</translation>
    </message>
    <message>
        <source>%1 is %2 already.</source>
        <translation>%1 ist bereits %2.</translation>
    </message>
    <message>
        <source>It moves from %1.</source>
        <translation>Er wechselt von %1.</translation>
    </message>
    <message>
        <source>This verdict is against %1. It does not say whether %2 is beaten.</source>
        <translation>Dieses Urteil gilt gegen %1. Ob %2 geschlagen ist, sagt es nicht.</translation>
    </message>
    <message>
        <source>%1@%2 is now %3. The history has the verdict, and can roll the move back.</source>
        <translation>%1@%2 ist jetzt %3. Der Verlauf enthält das Urteil und kann die Verschiebung zurücknehmen.</translation>
    </message>
</context>
<context>
    <name>trainyard::QueueList</name>
    <message>
        <source>%1 workers</source>
        <translation>%1 Worker</translation>
    </message>
    <message>
        <source>1 worker</source>
        <translation>1 Worker</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>auf %1</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1 GPUs</translation>
    </message>
    <message>
        <source>GPU %1 of %2</source>
        <translation>GPU %1 von %2</translation>
    </message>
    <message>
        <source>since %1</source>
        <translation>seit %1</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>Warteschlange</translation>
    </message>
    <message>
        <source>QUEUE</source>
        <translation>WARTESCHLANGE</translation>
    </message>
    <message>
        <source>Further steps that wait: %1</source>
        <translation>Weitere wartende Schritte: %1</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Waits for, or holds</source>
        <translation>Wartet auf oder belegt</translation>
    </message>
</context>
<context>
    <name>trainyard::RankTimeline</name>
    <message>
        <source>%1%</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>Wartet auf Daten</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>Rechnet</translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation>Wartet auf andere</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1, Rang %2</translation>
    </message>
    <message>
        <source>Verdict on the workers</source>
        <translation>Urteil über die Worker</translation>
    </message>
    <message>
        <source>WORKERS</source>
        <translation>WORKER</translation>
    </message>
    <message>
        <source>%1: rank %2 is the straggler, and the others wait for it. It spends %3 of its time computing and %4 waiting for data.</source>
        <translation>%1: Rang %2 ist der Nachzügler, auf den die anderen warten. Er rechnet %3 seiner Zeit und wartet %4 auf Daten.</translation>
    </message>
    <message>
        <source>%1: no worker holds the others up.</source>
        <translation>%1: Kein Worker hält die anderen auf.</translation>
    </message>
    <message>
        <source>A worker sends %1 a step; in a ring all-reduce it would send %2.</source>
        <translation>Ein Worker sendet %1 pro Schritt; bei einem Ring-All-Reduce wären es %2.</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Worker</translation>
    </message>
</context>
<context>
    <name>trainyard::ReadingPreview</name>
    <message>
        <source>Columns as they are read</source>
        <translation>Spalten, wie sie gelesen werden</translation>
    </message>
    <message>
        <source>Why the file cannot be read</source>
        <translation>Warum die Datei nicht lesbar ist</translation>
    </message>
    <message>
        <source>Run up to %1 to see what it reads.</source>
        <translation>Führen Sie bis %1 aus, um zu sehen, was gelesen wird.</translation>
    </message>
    <message>
        <source>Rows: %L1. Columns: %L2.</source>
        <translation>Zeilen: %L1. Spalten: %L2.</translation>
    </message>
    <message>
        <source>Set %1…</source>
        <translation>%1 setzen…</translation>
    </message>
    <message>
        <source>set %1</source>
        <translation>%1 setzen</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>First value</source>
        <translation>Erster Wert</translation>
    </message>
</context>
<context>
    <name>trainyard::RegistryActions</name>
    <message>
        <source>%1@%2 is now %3.</source>
        <translation>%1@%2 ist jetzt %3.</translation>
    </message>
    <message>
        <source>%1@%2 is back on %3.</source>
        <translation>%1@%2 steht wieder auf %3.</translation>
    </message>
    <message>
        <source>No version of %1 is %2 now.</source>
        <translation>Keine Version von %1 ist jetzt %2.</translation>
    </message>
    <message>
        <source>Registering %1…</source>
        <translation>%1 wird registriert…</translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation>%1 wird importiert…</translation>
    </message>
    <message>
        <source>Exporting %1…</source>
        <translation>%1 wird exportiert…</translation>
    </message>
    <message>
        <source>Wrote %1 to %2.</source>
        <translation>%1 wurde nach %2 geschrieben.</translation>
    </message>
    <message>
        <source>Why, for the history</source>
        <translation>Der Grund, für den Verlauf</translation>
    </message>
    <message>
        <source>Give %1 an alias</source>
        <translation>%1 einen Alias geben</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>Alias</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>The model&apos;s folder</source>
        <translation>Der Ordner des Modells</translation>
    </message>
    <message>
        <source>Register a folder</source>
        <translation>Ordner registrieren</translation>
    </message>
    <message>
        <source>Model&apos;s name</source>
        <translation>Name des Modells</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>Registrieren</translation>
    </message>
    <message>
        <source>team=growth, reviewed</source>
        <translation>team=growth, geprüft</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>Beschreibung</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Labels</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Move %1 here from version %2</source>
        <translation>%1 von Version %2 hierher verschieben</translation>
    </message>
    <message>
        <source>Another alias, or with a note…</source>
        <translation>Anderer Alias oder mit Notiz…</translation>
    </message>
    <message>
        <source>Remove the alias %1</source>
        <translation>Alias %1 entfernen</translation>
    </message>
    <message>
        <source>Deploy…</source>
        <translation>Bereitstellen…</translation>
    </message>
    <message>
        <source>Description and labels…</source>
        <translation>Beschreibung und Labels…</translation>
    </message>
    <message>
        <source>Copy its name</source>
        <translation>Namen kopieren</translation>
    </message>
    <message>
        <source>Copy the path of its files</source>
        <translation>Pfad der Dateien kopieren</translation>
    </message>
    <message>
        <source>Export as an archive…</source>
        <translation>Als Archiv exportieren…</translation>
    </message>
    <message>
        <source>Delete this version…</source>
        <translation>Diese Version löschen…</translation>
    </message>
    <message>
        <source>Delete %1? Its history stays, and its number is not given again.</source>
        <translation>%1 löschen? Der Verlauf bleibt, und die Nummer wird nicht neu vergeben.</translation>
    </message>
    <message>
        <source>Show version %1</source>
        <translation>Version %1 zeigen</translation>
    </message>
    <message>
        <source>Move to version %1</source>
        <translation>Auf Version %1 verschieben</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Deploy, following this alias…</source>
        <translation>Bereitstellen und diesem Alias folgen…</translation>
    </message>
    <message>
        <source>Description and labels of %1…</source>
        <translation>Beschreibung und Labels von %1…</translation>
    </message>
    <message>
        <source>Delete %1…</source>
        <translation>%1 löschen…</translation>
    </message>
    <message>
        <source>Delete the model %1 with all its versions?</source>
        <translation>Das Modell %1 mit allen Versionen löschen?</translation>
    </message>
    <message>
        <source>Register a folder…</source>
        <translation>Ordner registrieren…</translation>
    </message>
    <message>
        <source>Import an archive…</source>
        <translation>Archiv importieren…</translation>
    </message>
    <message>
        <source>Import an archive</source>
        <translation>Archiv importieren</translation>
    </message>
    <message>
        <source>Archives (*.tar.gz *.tgz *.tar *.zip);;All files (*)</source>
        <translation>Archive (*.tar.gz *.tgz *.tar *.zip);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Find the models made from a file…</source>
        <translation>Modelle aus einer Datei finden…</translation>
    </message>
    <message>
        <source>A data file or a script</source>
        <translation>Eine Datendatei oder ein Skript</translation>
    </message>
    <message>
        <source>%1 was withdrawn from its rollout. %2@%3 is still %4.</source>
        <translation>%1 wurde aus dem Rollout zurückgezogen. %2@%3 ist weiterhin %4.</translation>
    </message>
    <message>
        <source>Allow it after a rollback</source>
        <translation>Nach einem Rollback wieder zulassen</translation>
    </message>
    <message>
        <source>Steps may promote and deploy %1 again.</source>
        <translation>Schritte dürfen %1 wieder befördern und bereitstellen.</translation>
    </message>
    <message>
        <source>%1 was not blocked.</source>
        <translation>%1 war nicht gesperrt.</translation>
    </message>
    <message>
        <source>On %1 stored and %2 generated rows, it differs from the model by at most %3.</source>
        <translation>Auf %1 gespeicherten und %2 erzeugten Zeilen weicht es um höchstens %3 vom Modell ab.</translation>
    </message>
    <message>
        <source>Export as ONNX…</source>
        <translation>Als ONNX exportieren…</translation>
    </message>
    <message>
        <source>Roll back to version %1</source>
        <translation>Zurück zu Version %1</translation>
    </message>
    <message>
        <source>%1 has no earlier version to go back to.</source>
        <translation>%1 hat keine frühere Version, zu der es zurückkehren könnte.</translation>
    </message>
    <message>
        <source>Move %1 back to version %2? Its endpoints follow.</source>
        <translation>%1 auf Version %2 zurücksetzen? Seine Endpunkte folgen.</translation>
    </message>
    <message>
        <source>Steps can then no longer promote version %1. During a rollout for this alias, only the rollout is withdrawn.</source>
        <translation>Schritte können Version %1 dann nicht mehr befördern. Während eines Rollouts für diesen Alias wird nur der Rollout zurückgezogen.</translation>
    </message>
    <message>
        <source>A table of rows to score</source>
        <translation>Eine Tabelle mit den zu bewertenden Zeilen</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>Untersuchen</translation>
    </message>
    <message>
        <source>Score a file…</source>
        <translation>Datei bewerten…</translation>
    </message>
    <message>
        <source>Roll back…</source>
        <translation>Zurücksetzen…</translation>
    </message>
</context>
<context>
    <name>trainyard::Report</name>
    <message>
        <source>%1, continued</source>
        <translation>%1, Fortsetzung</translation>
    </message>
</context>
<context>
    <name>trainyard::RetrainingDialog</name>
    <message>
        <source>Retrain on new files</source>
        <translation>Bei neuen Dateien neu trainieren</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Where the files arrive</source>
        <translation>Wo die Dateien eintreffen</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>Vorherzusagende Spalte</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>It also names the model</source>
        <translation>Das Modell heißt ebenso</translation>
    </message>
    <message>
        <source>Columns to ignore</source>
        <translation>Zu ignorierende Spalten</translation>
    </message>
    <message>
        <source>Optional: those that requests will not have, with commas</source>
        <translation>Optional: Spalten, die Anfragen nicht haben, mit Kommas</translation>
    </message>
    <message>
        <source>Webhook</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>Optional: an address in Slack&apos;s format, for notices</source>
        <translation>Optional: eine Adresse im Slack-Format, für Meldungen</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>Set it up</source>
        <translation>Einrichten</translation>
    </message>
    <message>
        <source>Each new file retrains a model. One that beats the champion gets a tenth of the requests, and all of them once it has done well there.</source>
        <translation>Jede neue Datei trainiert ein Modell neu. Schlägt es den Champion, erhält es ein Zehntel der Anfragen, und alle, sobald es sich dort bewährt hat.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>trainyard::RolloutPanel</name>
    <message>
        <source>Promote now</source>
        <translation>Jetzt befördern</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>Zurückziehen</translation>
    </message>
    <message>
        <source>No step brings a withdrawn version back until a person allows it.</source>
        <translation>Kein Schritt holt eine zurückgezogene Version zurück, bis ein Mensch es erlaubt.</translation>
    </message>
    <message>
        <source>%1 in the shadow of %2</source>
        <translation>%1 im Schatten von %2</translation>
    </message>
    <message>
        <source>%1 with %2% beside %3</source>
        <translation>%1 mit %2 % neben %3</translation>
    </message>
    <message>
        <source>Rollout: %1. %2</source>
        <translation>Rollout: %1. %2</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Belege</translation>
    </message>
    <message>
        <source>There is none yet.</source>
        <translation>Noch keine.</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>Schlechter</translation>
    </message>
    <message>
        <source>Not clear yet</source>
        <translation>Noch unklar</translation>
    </message>
    <message>
        <source>Better</source>
        <translation>Besser</translation>
    </message>
    <message>
        <source>No worse</source>
        <translation>Nicht schlechter</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>Anfragen</translation>
    </message>
    <message>
        <source>Enough</source>
        <translation>Genug</translation>
    </message>
    <message>
        <source>Needs %1</source>
        <translation>Braucht %1</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Latency, p95</source>
        <translation>Latenz, p95</translation>
    </message>
    <message>
        <source>No labels have come for this period. Send them with: trainyard endpoints label</source>
        <translation>Für diesen Zeitraum kamen keine Labels. Senden mit: trainyard endpoints label</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>Both are scored on the same %1 labelled rows. The interval holds however often it is looked at.</source>
        <translation>Beide werden auf denselben %1 Zeilen mit Label bewertet. Das Intervall gilt, wie oft man es auch ansieht.</translation>
    </message>
    <message>
        <source>The candidate is</source>
        <translation>Der Kandidat ist</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Promoted</source>
        <translation>Befördert</translation>
    </message>
    <message>
        <source>Withdrawn</source>
        <translation>Zurückgezogen</translation>
    </message>
    <message>
        <source>Expired</source>
        <translation>Abgelaufen</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>Ersetzt</translation>
    </message>
    <message>
        <source>All rollouts</source>
        <translation>Alle Rollouts</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Begonnen</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>Kandidat</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>No rollout yet</source>
        <translation>Noch kein Rollout</translation>
    </message>
    <message>
        <source>Give a version a part of the traffic above, or only copies of it. It is then judged beside the champion, until it is promoted or withdrawn.</source>
        <translation>Geben Sie oben einer Version einen Teil des Verkehrs oder nur Kopien davon. Sie wird dann neben dem Champion beurteilt, bis sie befördert oder zurückgezogen wird.</translation>
    </message>
    <message>
        <source>When it is promoted, it becomes %1.</source>
        <translation>Nach der Beförderung wird sie %1.</translation>
    </message>
    <message>
        <source>%1 is next.</source>
        <translation>Als Nächstes kommt %1.</translation>
    </message>
    <message>
        <source>The last one: %1</source>
        <translation>Der letzte: %1</translation>
    </message>
</context>
<context>
    <name>trainyard::RowsOffer</name>
    <message>
        <source>Why there is no verdict</source>
        <translation>Warum es kein Urteil gibt</translation>
    </message>
    <message>
        <source>No row is left to compare on</source>
        <translation>Zum Vergleichen bleibt keine Zeile</translation>
    </message>
    <message>
        <source>These versions have not seen the same test</source>
        <translation>Diese Versionen wurden nicht gleich getestet</translation>
    </message>
    <message>
        <source>Score them on %1</source>
        <translation>Auf %1 bewerten</translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation>Auf einer Datei bewerten…</translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation>Trainingszeilen der Versionen behalten</translation>
    </message>
    <message>
        <source>Rows that a version trained on will be left out.</source>
        <translation>Zeilen, mit denen eine Version trainiert wurde, entfallen.</translation>
    </message>
    <message>
        <source>This version has no test rows</source>
        <translation>Diese Version hat keine Testzeilen</translation>
    </message>
    <message>
        <source>Choose a table of rows with their labels, and it is scored on those.</source>
        <translation>Wählen Sie eine Tabelle mit Zeilen und ihren Labels; darauf wird sie bewertet.</translation>
    </message>
    <message>
        <source>Score it on a file…</source>
        <translation>Auf einer Datei bewerten…</translation>
    </message>
</context>
<context>
    <name>trainyard::RowsPanel</name>
    <message>
        <source>Pictures</source>
        <translation>Bilder</translation>
    </message>
    <message>
        <source>Earlier rows</source>
        <translation>Vorherige Zeilen</translation>
    </message>
    <message>
        <source>Later rows</source>
        <translation>Nächste Zeilen</translation>
    </message>
    <message>
        <source>Rows broken</source>
        <translation>Neu falsch</translation>
    </message>
    <message>
        <source>Rows fixed</source>
        <translation>Korrigiert</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>Alle Zeilen</translation>
    </message>
    <message>
        <source>Clear the choice of rows</source>
        <translation>Auswahl der Zeilen aufheben</translation>
    </message>
    <message>
        <source>Rows shown</source>
        <translation>Gezeigte Zeilen</translation>
    </message>
    <message>
        <source>Pictures of the rows</source>
        <translation>Bilder der Zeilen</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>Neu falsch</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>Korrigiert</translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation>Zeilen werden gesucht…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>%1 to %2 of %3 rows</source>
        <translation>%1 bis %2 von %3 Zeilen</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 Zeile</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 Zeilen</translation>
    </message>
    <message>
        <source>%1 broke none of these rows.</source>
        <translation>Bei %1 ist keine dieser Zeilen neu falsch.</translation>
    </message>
    <message>
        <source>%1 fixed none of these rows.</source>
        <translation>%1 hat keine dieser Zeilen korrigiert.</translation>
    </message>
    <message>
        <source>There is no such row.</source>
        <translation>Eine solche Zeile gibt es nicht.</translation>
    </message>
    <message>
        <source>is %1
was %2
now %3</source>
        <translation>ist %1
war %2
jetzt %3</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Wrong rows</source>
        <translation>Falsche Zeilen</translation>
    </message>
    <message>
        <source>is %1
says %2</source>
        <translation>ist %1
sagt %2</translation>
    </message>
</context>
<context>
    <name>trainyard::RunArtifacts</name>
    <message>
        <source>Artifacts</source>
        <translation>Artefakte</translation>
    </message>
    <message>
        <source>Copy its path</source>
        <translation>Pfad kopieren</translation>
    </message>
    <message>
        <source>%1 metadata</source>
        <translation>Metadaten von %1</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Artifact</source>
        <translation>Artefakt</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>Speichern unter…</translation>
    </message>
    <message>
        <source>No step has made an output or left a file.</source>
        <translation>Kein Schritt hat eine Ausgabe erzeugt oder eine Datei hinterlassen.</translation>
    </message>
    <message>
        <source>%1 more files</source>
        <translation>%1 weitere Dateien</translation>
    </message>
    <message>
        <source>It is a link to %1</source>
        <translation>Es ist eine Verknüpfung mit %1</translation>
    </message>
    <message>
        <source>They are in %1</source>
        <translation>Sie liegen in %1</translation>
    </message>
    <message>
        <source>Copy the files into</source>
        <translation>Dateien kopieren nach</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>Wird kopiert…</translation>
    </message>
    <message>
        <source>Copied to %1</source>
        <translation>Kopiert nach %1</translation>
    </message>
    <message>
        <source>Copy out all files…</source>
        <translation>Alle Dateien kopieren…</translation>
    </message>
</context>
<context>
    <name>trainyard::RunDetail</name>
    <message>
        <source>Views of the run</source>
        <translation>Ansichten des Laufs</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Studie</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Artifacts</source>
        <translation>Artefakte</translation>
    </message>
    <message>
        <source>Comparing %1 runs</source>
        <translation>Vergleich von %1 Läufen</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Boards</source>
        <translation>Boards</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profil</translation>
    </message>
</context>
<context>
    <name>trainyard::RunDialogs</name>
    <message>
        <source>baseline, team=vision</source>
        <translation>basis, team=vision</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Name, tags and note</source>
        <translation>Name, Tags und Notiz</translation>
    </message>
    <message>
        <source>Find a metric or parameter</source>
        <translation>Metrik oder Parameter suchen</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>The best value is the least for a loss or an error, and otherwise the greatest.</source>
        <translation>Der beste Wert ist bei einem Verlust oder Fehler der kleinste, sonst der größte.</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keines</translation>
    </message>
    <message>
        <source>Several</source>
        <translation>Mehrere</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>Tags and project of %1 runs</source>
        <translation>Tags und Projekt von %1 Läufen</translation>
    </message>
</context>
<context>
    <name>trainyard::RunHeading</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Open pipeline</source>
        <translation>Pipeline öffnen</translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation>Warnungen</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>Lauf %1</translation>
    </message>
    <message>
        <source>logged through MLflow</source>
        <translation>über MLflow protokolliert</translation>
    </message>
    <message>
        <source>imported from TensorBoard</source>
        <translation>aus TensorBoard importiert</translation>
    </message>
    <message>
        <source>part of run %1</source>
        <translation>Teil von Lauf %1</translation>
    </message>
    <message>
        <source>%1 GPU-hours</source>
        <translation>%1 GPU-Stunden</translation>
    </message>
    <message>
        <source>energy unavailable</source>
        <translation>Energie nicht verfügbar</translation>
    </message>
    <message>
        <source>%1 kWh</source>
        <translation>%1 kWh</translation>
    </message>
    <message>
        <source>cost %1 %2</source>
        <translation>Kosten %1 %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>commit %1</source>
        <translation>Commit %1</translation>
    </message>
    <message>
        <source>commit %1 with changes</source>
        <translation>Commit %1 mit Änderungen</translation>
    </message>
    <message>
        <source>Show the parent</source>
        <translation>Ursprung zeigen</translation>
    </message>
    <message>
        <source>forked from run %1 at %2</source>
        <translation>von Lauf %1 bei %2 abgezweigt</translation>
    </message>
    <message>
        <source>forked from run %1</source>
        <translation>von Lauf %1 abgezweigt</translation>
    </message>
    <message>
        <source>Pausing</source>
        <translation>Wird pausiert</translation>
    </message>
    <message>
        <source>logged through W&amp;B</source>
        <translation>über W&amp;B aufgezeichnet</translation>
    </message>
    <message>
        <source>logged through Vertex AI&apos;s SDK</source>
        <translation>über das SDK von Vertex AI protokolliert</translation>
    </message>
</context>
<context>
    <name>trainyard::RunList</name>
    <message>
        <source>Filter runs</source>
        <translation>Läufe filtern</translation>
    </message>
    <message>
        <source>Words, tag:NAME, state:failed, and comparisons such as loss&lt;0.3 or seed=1</source>
        <translation>Wörter, tag:NAME, state:failed und Vergleiche wie loss&lt;0.3 oder seed=1</translation>
    </message>
    <message>
        <source>Give the table the whole page</source>
        <translation>Der Tabelle die ganze Seite geben</translation>
    </message>
    <message>
        <source>Choose columns</source>
        <translation>Spalten wählen</translation>
    </message>
    <message>
        <source>Run actions</source>
        <translation>Aktionen für Läufe</translation>
    </message>
    <message>
        <source>Table of runs</source>
        <translation>Tabelle der Läufe</translation>
    </message>
    <message>
        <source>Name, tags and note…</source>
        <translation>Name, Tags und Notiz…</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Löschen…</translation>
    </message>
    <message>
        <source>Del</source>
        <translation>Del</translation>
    </message>
    <message>
        <source>Sort by the current column</source>
        <translation>Nach der aktuellen Spalte sortieren</translation>
    </message>
    <message>
        <source>Ctrl+Down</source>
        <translation>Ctrl+Down</translation>
    </message>
    <message>
        <source>Export the table as CSV…</source>
        <translation>Tabelle als CSV exportieren…</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Unpin the baseline</source>
        <translation>Basis lösen</translation>
    </message>
    <message>
        <source>Pin as the baseline</source>
        <translation>Als Basis anheften</translation>
    </message>
    <message>
        <source>%L1 of %L2 runs</source>
        <translation>%L1 von %L2 Läufen</translation>
    </message>
    <message>
        <source>%L1 runs. Select several, with Ctrl or Shift, to compare them.</source>
        <translation>%L1 Läufe. Zum Vergleichen mehrere mit Strg oder Umschalt wählen.</translation>
    </message>
    <message>
        <source>The first %1 of the %L2 selected runs are charted.</source>
        <translation>Die ersten %1 der %L2 gewählten Läufe werden gezeichnet.</translation>
    </message>
    <message>
        <source>Delete %1, of %2, with its metrics and logs? This cannot be undone.</source>
        <translation>%1 von %2 mit Metriken und Protokollen löschen? Das lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>Delete %1 runs, with their metrics and logs? This cannot be undone.</source>
        <translation>%1 Läufe mit Metriken und Protokollen löschen? Das lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation>%1 wird importiert…</translation>
    </message>
    <message>
        <source>Imported %1. Runs: %2</source>
        <translation>%1 wurde importiert. Läufe: %2</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>In ein Projekt verschieben…</translation>
    </message>
    <message>
        <source>Show the default columns</source>
        <translation>Standardspalten zeigen</translation>
    </message>
    <message>
        <source>Import runs…</source>
        <translation>Läufe importieren…</translation>
    </message>
    <message>
        <source>Import a folder of TensorBoard, W&amp;B or MLflow</source>
        <translation>Ordner von TensorBoard, W&amp;B oder MLflow importieren</translation>
    </message>
</context>
<context>
    <name>trainyard::RunSession</name>
    <message>
        <source>Open</source>
        <translation>Offen</translation>
    </message>
    <message>
        <source>until its group starts</source>
        <translation>bis seine Gruppe startet</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>Blockiert</translation>
    </message>
    <message>
        <source>by a problem before it</source>
        <translation>durch ein Problem davor</translation>
    </message>
    <message>
        <source>Nothing was run. %1</source>
        <translation>Nichts wurde ausgeführt. %1</translation>
    </message>
</context>
<context>
    <name>trainyard::RunTableModel</name>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>Kosten</translation>
    </message>
    <message>
        <source>GPU-hours</source>
        <translation>GPU-Stunden</translation>
    </message>
    <message>
        <source>kWh</source>
        <translation>kWh</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>%1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>%1, last</source>
        <translation>%1, zuletzt</translation>
    </message>
    <message>
        <source>%1, best</source>
        <translation>%1, bester</translation>
    </message>
    <message>
        <source>%1, least</source>
        <translation>%1, kleinster</translation>
    </message>
    <message>
        <source>%1, greatest</source>
        <translation>%1, größter</translation>
    </message>
    <message>
        <source>Alerts: %1</source>
        <translation>Warnungen: %1</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
</context>
<context>
    <name>trainyard::RunsPage</name>
    <message>
        <source>No run is selected.</source>
        <translation>Kein Lauf ist gewählt.</translation>
    </message>
    <message>
        <source>Nothing has run in this workspace yet.

Run a pipeline, let your own script log here through MLflow (trainyard engine env), or bring in earlier runs.</source>
        <translation>In diesem Arbeitsbereich ist noch nichts gelaufen.

Führen Sie eine Pipeline aus, lassen Sie Ihr Skript über MLflow hierher protokollieren (trainyard engine env) oder importieren Sie frühere Läufe.</translation>
    </message>
    <message>
        <source>Import runs…</source>
        <translation>Läufe importieren…</translation>
    </message>
</context>
<context>
    <name>trainyard::Saving</name>
    <message>
        <source>Save as</source>
        <translation>Speichern unter</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 lässt sich nicht schreiben: %2</translation>
    </message>
</context>
<context>
    <name>trainyard::ScoringDialog</name>
    <message>
        <source>Save as…</source>
        <translation>Speichern unter…</translation>
    </message>
    <message>
        <source>%1, scored by %2</source>
        <translation>%1, bewertet von %2</translation>
    </message>
    <message>
        <source>State of the scoring</source>
        <translation>Stand der Bewertung</translation>
    </message>
    <message>
        <source>Problems with the file</source>
        <translation>Probleme mit der Datei</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Scoring…</source>
        <translation>Wird bewertet…</translation>
    </message>
    <message>
        <source>The file was not scored.</source>
        <translation>Die Datei wurde nicht bewertet.</translation>
    </message>
    <message>
        <source>The predictions can be saved, but not shown: %1</source>
        <translation>Die Vorhersagen lassen sich speichern, aber nicht anzeigen: %1</translation>
    </message>
    <message>
        <source>Rows scored: %L1. The first %L2 are shown.</source>
        <translation>Bewertete Zeilen: %L1. Die ersten %L2 werden angezeigt.</translation>
    </message>
    <message>
        <source>Rows scored: %L1</source>
        <translation>Bewertete Zeilen: %L1</translation>
    </message>
    <message>
        <source>That would replace the file that was scored.</source>
        <translation>Das würde die bewertete Datei ersetzen.</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1 wurde gespeichert.</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>Vorhersagen</translation>
    </message>
</context>
<context>
    <name>trainyard::ScriptForm</name>
    <message>
        <source>Add them</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Add to the requirements</source>
        <translation>Zur Paketliste hinzufügen</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>%1 ändern</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>%1 wird gelesen…</translation>
    </message>
    <message>
        <source>Its flags cannot be read. %1</source>
        <translation>Seine Optionen lassen sich nicht lesen. %1</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>nicht gesetzt</translation>
    </message>
    <message>
        <source>default: %1</source>
        <translation>Vorgabe: %1</translation>
    </message>
    <message>
        <source>The script needs a value here.</source>
        <translation>Das Skript braucht hier einen Wert.</translation>
    </message>
    <message>
        <source>required</source>
        <translation>erforderlich</translation>
    </message>
    <message>
        <source>The script also uses %1.</source>
        <translation>Das Skript verwendet außerdem %1.</translation>
    </message>
    <message>
        <source>It imports %1. Add that only if it is a package of the same name.</source>
        <translation>Es importiert %1. Fügen Sie das nur hinzu, wenn das Paket genauso heißt.</translation>
    </message>
</context>
<context>
    <name>trainyard::SettingsDialog</name>
    <message>
        <source>Theme</source>
        <translation>Design</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>Desktop notifications</source>
        <translation>Desktop-Benachrichtigungen</translation>
    </message>
    <message>
        <source>Open the last tabs again at the start</source>
        <translation>Beim Start die letzten Tabs wieder öffnen</translation>
    </message>
    <message>
        <source>Reset the panes</source>
        <translation>Bereiche zurücksetzen</translation>
    </message>
    <message>
        <source>For another language or a reset, the window opens anew. Unsaved edits stay, and runs go on.</source>
        <translation>Für eine andere Sprache oder zum Zurücksetzen öffnet sich das Fenster neu. Ungespeicherte Änderungen bleiben, und Läufe gehen weiter.</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
</context>
<context>
    <name>trainyard::SettingsForm</name>
    <message>
        <source>Price of a GPU-hour</source>
        <translation>Preis einer GPU-Stunde</translation>
    </message>
    <message>
        <source>Price of a kWh</source>
        <translation>Preis einer kWh</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>Währung</translation>
    </message>
    <message>
        <source>Seconds before an alert</source>
        <translation>Sekunden bis zur Warnung</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>Nicht gesetzt</translation>
    </message>
</context>
<context>
    <name>trainyard::SlicesPage</name>
    <message>
        <source>Slice by</source>
        <translation>Segmente nach</translation>
    </message>
    <message>
        <source>Choose a slice to see its rows.</source>
        <translation>Wählen Sie ein Segment, um seine Zeilen zu sehen.</translation>
    </message>
    <message>
        <source>All columns</source>
        <translation>Alle Spalten</translation>
    </message>
</context>
<context>
    <name>trainyard::SourceFields</name>
    <message>
        <source>Next times</source>
        <translation>Nächste Termine</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Ordner wählen…</translation>
    </message>
    <message>
        <source>They appear as you type.</source>
        <translation>Sie erscheinen beim Tippen.</translation>
    </message>
    <message>
        <source>Run the latest</source>
        <translation>Den letzten ausführen</translation>
    </message>
    <message>
        <source>Run them all</source>
        <translation>Alle ausführen</translation>
    </message>
    <message>
        <source>Run none</source>
        <translation>Keinen ausführen</translation>
    </message>
</context>
<context>
    <name>trainyard::SteeringButtons</name>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Stop the steps and free their CPUs and GPUs, to go on later</source>
        <translation>Die Schritte anhalten und ihre CPUs und GPUs freigeben, um später fortzufahren</translation>
    </message>
    <message>
        <source>Start a new run from a checkpoint, with other settings</source>
        <translation>Einen neuen Lauf mit anderen Einstellungen an einem Checkpoint beginnen</translation>
    </message>
    <message>
        <source>%1 has saved no checkpoint so far. It gets SIGTERM now, and its files back when it is resumed. Unless it saves its state and loads it again, it starts over.</source>
        <translation>%1 hat bisher keinen Checkpoint gespeichert. Der Schritt erhält jetzt SIGTERM und beim Fortsetzen seine Dateien zurück. Wenn er seinen Zustand nicht speichert und wieder lädt, beginnt er von vorn.</translation>
    </message>
    <message>
        <source>%1 has no checkpoint, so it starts over when it is resumed.</source>
        <translation>%1 hat keinen Checkpoint und beginnt beim Fortsetzen von vorn.</translation>
    </message>
    <message>
        <source>Pause the run</source>
        <translation>Lauf pausieren</translation>
    </message>
    <message>
        <source>Pause anyway</source>
        <translation>Trotzdem pausieren</translation>
    </message>
    <message>
        <source>There is nothing to keep yet: no training has taken a step, and no trial has succeeded.</source>
        <translation>Es gibt noch nichts zu behalten: Kein Training hat einen Schritt gemacht, und kein Versuch ist gelungen.</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>%1 stops now, and the pipeline goes on with its best result so far. That result is not cached.</source>
        <translation>%1 hält jetzt an, und die Pipeline fährt mit dem bisher besten Ergebnis fort. Dieses Ergebnis kommt nicht in den Cache.</translation>
    </message>
    <message>
        <source>Stop and keep the best so far</source>
        <translation>Anhalten und Bestes behalten</translation>
    </message>
    <message>
        <source>Stop and keep</source>
        <translation>Anhalten und behalten</translation>
    </message>
    <message>
        <source>This run has no checkpoint that a fork could start from.</source>
        <translation>Dieser Lauf hat keinen Checkpoint, an dem eine Abzweigung beginnen könnte.</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausieren</translation>
    </message>
    <message>
        <source>Fork…</source>
        <translation>Abzweigen…</translation>
    </message>
</context>
<context>
    <name>trainyard::StepPanel</name>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Select a port to see what is on it.</source>
        <translation>Wählen Sie einen Anschluss, um seinen Inhalt zu sehen.</translation>
    </message>
    <message>
        <source>This input is not connected.</source>
        <translation>Diese Eingabe ist nicht verbunden.</translation>
    </message>
    <message>
        <source>Run up to %1</source>
        <translation>Bis %1 ausführen</translation>
    </message>
    <message>
        <source>%1 has not been made yet.</source>
        <translation>%1 wurde noch nicht erzeugt.</translation>
    </message>
    <message>
        <source>Leaderboard</source>
        <translation>Rangliste</translation>
    </message>
    <message>
        <source>Reading the first rows…</source>
        <translation>Die ersten Zeilen werden gelesen…</translation>
    </message>
</context>
<context>
    <name>trainyard::StepPicker</name>
    <message>
        <source>No step matches</source>
        <translation>Kein Schritt passt</translation>
    </message>
</context>
<context>
    <name>trainyard::StoredThreshold</name>
    <message>
        <source>Stored threshold</source>
        <translation>Gespeicherte Schwelle</translation>
    </message>
    <message>
        <source>Store the threshold</source>
        <translation>Schwelle speichern</translation>
    </message>
    <message>
        <source>Endpoints and scored files get “%1” above a probability of %2.</source>
        <translation>Endpunkte und bewertete Dateien erhalten „%1“ oberhalb einer Wahrscheinlichkeit von %2.</translation>
    </message>
    <message>
        <source>No threshold is stored, so endpoints and scored files get the likeliest class.</source>
        <translation>Keine Schwelle ist gespeichert, daher erhalten Endpunkte und bewertete Dateien die wahrscheinlichste Klasse.</translation>
    </message>
    <message>
        <source>Store %1 in this version</source>
        <translation>%1 in dieser Version speichern</translation>
    </message>
    <message>
        <source>Clear the threshold</source>
        <translation>Schwelle entfernen</translation>
    </message>
</context>
<context>
    <name>trainyard::Study</name>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
    <message>
        <source>No trial has succeeded yet</source>
        <translation>Noch war kein Versuch erfolgreich</translation>
    </message>
    <message>
        <source>Highest %1: %2, in trial %3</source>
        <translation>Höchster Wert von %1: %2, in Versuch %3</translation>
    </message>
    <message>
        <source>Lowest %1: %2, in trial %3</source>
        <translation>Niedrigster Wert von %1: %2, in Versuch %3</translation>
    </message>
    <message>
        <source>Bayesian search (TPE)</source>
        <translation>Bayessche Suche (TPE)</translation>
    </message>
    <message>
        <source>Random search</source>
        <translation>Zufallssuche</translation>
    </message>
    <message>
        <source>Grid search</source>
        <translation>Gittersuche</translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation>%1 von %2 Versuchen</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 laufend</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 wartend</translation>
    </message>
    <message>
        <source>%1 stopped early</source>
        <translation>%1 früh gestoppt</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 fehlgeschlagen</translation>
    </message>
</context>
<context>
    <name>trainyard::StudyPanel</name>
    <message>
        <source>Tuned step</source>
        <translation>Optimierter Schritt</translation>
    </message>
    <message>
        <source>Copy the values of the selected trial, or else of the best, as YAML</source>
        <translation>Die Werte des gewählten oder sonst des besten Versuchs als YAML kopieren</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
    <message>
        <source>The study begins once the steps before it are done.</source>
        <translation>Die Studie beginnt, sobald die Schritte davor fertig sind.</translation>
    </message>
    <message>
        <source>The run ended before its study began.</source>
        <translation>Der Lauf endete, bevor seine Studie begann.</translation>
    </message>
    <message>
        <source>%1  ·  %2 filtered out</source>
        <translation>%1  ·  %2 ausgefiltert</translation>
    </message>
    <message>
        <source>%1 trials</source>
        <translation>%1 Versuche</translation>
    </message>
    <message>
        <source>Copy values</source>
        <translation>Werte kopieren</translation>
    </message>
</context>
<context>
    <name>trainyard::TablePreview</name>
    <message>
        <source>%1 · %2 missing</source>
        <translation>%1 · %2 fehlend</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>Vorherige Seite</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>Nächste Seite</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>From row</source>
        <translation>Ab Zeile</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>fehlt</translation>
    </message>
    <message>
        <source>%1: %2 rows, %3 columns</source>
        <translation>%1: %2 Zeilen, %3 Spalten</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profil</translation>
    </message>
    <message>
        <source>Preview of %1, from the first rows</source>
        <translation>Vorschau von %1, aus den ersten Zeilen</translation>
    </message>
    <message>
        <source>Preview of %1</source>
        <translation>Vorschau von %1</translation>
    </message>
</context>
<context>
    <name>trainyard::TargetForm</name>
    <message>
        <source>Target name</source>
        <translation>Name des Ziels</translation>
    </message>
    <message>
        <source>What a step&apos;s target calls it, such as gpu-box</source>
        <translation>So heißt es im target eines Schritts, etwa gpu-box</translation>
    </message>
    <message>
        <source>Kind of target</source>
        <translation>Art des Ziels</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Save and test</source>
        <translation>Speichern und testen</translation>
    </message>
    <message>
        <source>%1 (optional)</source>
        <translation>%1 (optional)</translation>
    </message>
    <message>
        <source>Give it a name.</source>
        <translation>Geben Sie ihm einen Namen.</translation>
    </message>
    <message>
        <source>There is already a target %1. Edit it, or choose another name.</source>
        <translation>Ein Ziel %1 gibt es schon. Bearbeiten Sie es oder wählen Sie einen anderen Namen.</translation>
    </message>
</context>
<context>
    <name>trainyard::TargetsPanel</name>
    <message>
        <source>Targets</source>
        <translation>Ziele</translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation>Was der Test ergab</translation>
    </message>
    <message>
        <source>What is wrong with the target</source>
        <translation>Was mit dem Ziel nicht stimmt</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Leeren</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Testen</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Bearbeiten</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>TARGETS</source>
        <translation>ZIELE</translation>
    </message>
    <message>
        <source>Add a target</source>
        <translation>Ziel hinzufügen</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Drained</source>
        <translation>Geleert</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>Wird geleert</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>In trouble</source>
        <translation>Gestört</translation>
    </message>
    <message>
        <source>Testing %1…</source>
        <translation>%1 wird getestet…</translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>%1 is ready.</source>
        <translation>%1 ist bereit.</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>Steps run on the engine&apos;s machine. Add SSH hosts, Slurm, Ray or Kubernetes, and name that target in a step&apos;s compute.</source>
        <translation>Schritte laufen auf dem Rechner der Engine. Fügen Sie SSH-Hosts, Slurm, Ray oder Kubernetes hinzu und nennen Sie das Ziel im compute eines Schritts.</translation>
    </message>
    <message>
        <source>Remove %1? Steps that name it can no longer run.</source>
        <translation>%1 entfernen? Schritte, die es nennen, können dann nicht mehr laufen.</translation>
    </message>
    <message>
        <source>Remove the target</source>
        <translation>Ziel entfernen</translation>
    </message>
</context>
<context>
    <name>trainyard::TemplateDialog</name>
    <message>
        <source>New pipeline</source>
        <translation>Neue Pipeline</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>A CSV, Parquet or JSON file</source>
        <translation>Eine CSV-, Parquet- oder JSON-Datei</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>Vorherzusagende Spalte</translation>
    </message>
    <message>
        <source>Model&apos;s name</source>
        <translation>Name des Modells</translation>
    </message>
    <message>
        <source>What is missing</source>
        <translation>Was noch fehlt</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>Create and run</source>
        <translation>Erstellen und ausführen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>Spalten werden gelesen…</translation>
    </message>
    <message>
        <source>The column&apos;s name</source>
        <translation>Der Name der Spalte</translation>
    </message>
    <message>
        <source>Choose a file that exists.</source>
        <translation>Wählen Sie eine vorhandene Datei.</translation>
    </message>
    <message>
        <source>Choose one of the table&apos;s columns to predict.</source>
        <translation>Wählen Sie eine Spalte der Tabelle, die vorhergesagt werden soll.</translation>
    </message>
</context>
<context>
    <name>trainyard::Theme</name>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>Erfolgreich</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>Im Cache</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>Abgelehnt</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>Übersprungen</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
</context>
<context>
    <name>trainyard::Tr</name>
    <message>
        <source>unset</source>
        <translation>nicht gesetzt</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 geändert</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>Werte von %1</translation>
    </message>
    <message>
        <source>%1 was added</source>
        <translation>%1 kam hinzu</translation>
    </message>
    <message>
        <source>%1 was removed</source>
        <translation>%1 wurde entfernt</translation>
    </message>
    <message>
        <source>the content of the file at `%1` changed</source>
        <translation>der Inhalt der Datei bei `%1` hat sich geändert</translation>
    </message>
    <message>
        <source>input %1</source>
        <translation>Eingabe %1</translation>
    </message>
    <message>
        <source>code %1</source>
        <translation>Code %1</translation>
    </message>
    <message>
        <source>the %1 pool</source>
        <translation>der Pool %1</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>Ausgabe %1</translation>
    </message>
    <message>
        <source>A quote in the condition is not closed.</source>
        <translation>Ein Anführungszeichen in der Bedingung ist nicht geschlossen.</translation>
    </message>
    <message>
        <source>Unknown step &apos;%1&apos;.</source>
        <translation>Unbekannter Schritt &apos;%1&apos;.</translation>
    </message>
    <message>
        <source> A group sees what is outside it only through its `inputs` and `with`.</source>
        <translation> Eine Gruppe sieht, was außerhalb liegt, nur über ihre `inputs` und `with`.</translation>
    </message>
    <message>
        <source>Its condition uses &apos;%1&apos;, which the task is not given.</source>
        <translation>Die Bedingung verwendet &apos;%1&apos;, was die Aufgabe nicht erhält.</translation>
    </message>
    <message>
        <source>Its condition compares text with a number or a boolean, which cannot be evaluated: %1</source>
        <translation>Die Bedingung vergleicht Text mit einer Zahl oder einem Wahrheitswert und ist nicht auswertbar: %1</translation>
    </message>
    <message>
        <source>It refers to the input &apos;%1&apos;, which is not there.</source>
        <translation>Es verweist auf die Eingabe &apos;%1&apos;, die es nicht gibt.</translation>
    </message>
    <message>
        <source> from %1 to %2</source>
        <translation> von %1 bis %2</translation>
    </message>
    <message>
        <source> of at least %1</source>
        <translation> von mindestens %1</translation>
    </message>
    <message>
        <source>text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>eine ganze Zahl</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>eine Zahl</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>eines von %1</translation>
    </message>
    <message>
        <source>a duration such as 30s or 10m</source>
        <translation>eine Dauer wie 30s oder 10m</translation>
    </message>
    <message>
        <source>a path</source>
        <translation>ein Pfad</translation>
    </message>
    <message>
        <source>SQL text</source>
        <translation>SQL-Text</translation>
    </message>
    <message>
        <source>a column name</source>
        <translation>ein Spaltenname</translation>
    </message>
    <message>
        <source>a list of column names</source>
        <translation>eine Liste von Spaltennamen</translation>
    </message>
    <message>
        <source>a list of text values</source>
        <translation>eine Liste von Texten</translation>
    </message>
    <message>
        <source>a list of whole numbers</source>
        <translation>eine Liste ganzer Zahlen</translation>
    </message>
    <message>
        <source>a map from column to one of %1</source>
        <translation>eine Zuordnung von Spalten zu einem von %1</translation>
    </message>
    <message>
        <source>a map from column to a pair of numbers</source>
        <translation>eine Zuordnung von Spalten zu Zahlenpaaren</translation>
    </message>
    <message>
        <source>a map from column to a list of values</source>
        <translation>eine Zuordnung von Spalten zu Wertelisten</translation>
    </message>
    <message>
        <source>any value</source>
        <translation>ein beliebiger Wert</translation>
    </message>
    <message>
        <source>a map from class to a number</source>
        <translation>eine Zuordnung von Klassen zu Zahlen</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>leer</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>eine Liste</translation>
    </message>
    <message>
        <source>a map</source>
        <translation>eine Zuordnung</translation>
    </message>
    <message>
        <source>A path must be known before the run, which takes a snapshot of it. Pass a file that a step makes on a port.</source>
        <translation>Ein Pfad muss vor dem Lauf feststehen, der eine Momentaufnahme davon macht. Die Datei eines Schritts übergeben Sie an einem Anschluss.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time zone.</source>
        <translation>&apos;%1&apos; ist keine Zeitzone.</translation>
    </message>
    <message>
        <source> Did you mean &apos;%1&apos;?</source>
        <translation> Meinten Sie &apos;%1&apos;?</translation>
    </message>
    <message>
        <source> Give UTC or a place, such as Europe/Berlin or America/New_York.</source>
        <translation> Geben Sie UTC oder einen Ort an, etwa Europe/Berlin oder America/New_York.</translation>
    </message>
    <message>
        <source>`%1` is one of %2, not &apos;%3&apos;.</source>
        <translation>`%1` ist eines von %2, nicht &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>The event has no value &apos;%1&apos; to pass. It has: %2.</source>
        <translation>Das Ereignis hat keinen Wert &apos;%1&apos;. Es hat: %2.</translation>
    </message>
    <message>
        <source>`%1` must be a whole number, not %2.</source>
        <translation>`%1` muss eine ganze Zahl sein, nicht %2.</translation>
    </message>
    <message>
        <source>`%1` takes text of at most %2 bytes.</source>
        <translation>`%1` nimmt Text von höchstens %2 Bytes an.</translation>
    </message>
    <message>
        <source>`programs` must be a whole path on the nodes, not &apos;%1&apos;.</source>
        <translation>`programs` muss ein vollständiger Pfad auf den Knoten sein, nicht &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>`%1` must be a time such as 90m or 12h, not &apos;%2&apos;.</source>
        <translation>`%1` muss eine Zeit wie 90m oder 12h sein, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Version %1 registered</source>
        <translation>Version %1 registriert</translation>
    </message>
    <message>
        <source>Version %1 deleted</source>
        <translation>Version %1 gelöscht</translation>
    </message>
    <message>
        <source>%1 removed from version %2</source>
        <translation>%1 von Version %2 entfernt</translation>
    </message>
    <message>
        <source>model %1</source>
        <translation>Modell %1</translation>
    </message>
    <message>
        <source>version %1</source>
        <translation>Version %1</translation>
    </message>
    <message>
        <source>A gate refused %1</source>
        <translation>Ein Gate hat %1 abgelehnt</translation>
    </message>
    <message>
        <source>A gate refused %1 as %2</source>
        <translation>Ein Gate hat %1 als %2 abgelehnt</translation>
    </message>
    <message>
        <source>%1 given to version %2</source>
        <translation>%1 an Version %2 vergeben</translation>
    </message>
    <message>
        <source>%1 restored to version %2</source>
        <translation>%1 auf Version %2 wiederhergestellt</translation>
    </message>
    <message>
        <source>%1 moved from version %2 to %3</source>
        <translation>%1 von Version %2 auf %3 verschoben</translation>
    </message>
    <message>
        <source>%1 rolled back from version %2 to %3</source>
        <translation>%1 von Version %2 auf %3 zurückgesetzt</translation>
    </message>
    <message>
        <source>step %1 of run %2</source>
        <translation>Schritt %1 von Lauf %2</translation>
    </message>
    <message>
        <source>Trainyard&apos;s own step changed</source>
        <translation>Trainyards eigener Schritt hat sich geändert</translation>
    </message>
    <message>
        <source>the program changed</source>
        <translation>das Programm hat sich geändert</translation>
    </message>
    <message>
        <source>the arguments changed</source>
        <translation>die Argumente haben sich geändert</translation>
    </message>
    <message>
        <source>argument</source>
        <translation>Argument</translation>
    </message>
    <message>
        <source>A step type is named &apos;%1&apos; already. Rename the step first.</source>
        <translation>Ein Schritttyp heißt bereits &apos;%1&apos;. Benennen Sie den Schritt zuerst um.</translation>
    </message>
    <message>
        <source>The component brings a file %1, and this project has a different one. Rename or move that first.</source>
        <translation>Die Komponente bringt eine Datei %1 mit, und dieses Projekt hat eine andere. Benennen Sie diese zuerst um oder verschieben Sie sie.</translation>
    </message>
    <message>
        <source>%1 nodes need at least %1 `workers`, which counts those of all nodes.</source>
        <translation>%1 Knoten brauchen mindestens %1 `workers`; gezählt wird über alle Knoten.</translation>
    </message>
    <message>
        <source>%1 computes on the CPU only.</source>
        <translation>%1 rechnet nur auf der CPU.</translation>
    </message>
    <message>
        <source>%1 runs as one worker. Give it more `cpus` instead.</source>
        <translation>%1 läuft als ein Worker. Geben Sie stattdessen mehr `cpus`.</translation>
    </message>
    <message>
        <source>%1 uses one GPU for each worker. Give it more `workers` instead.</source>
        <translation>%1 nutzt eine GPU pro Worker. Geben Sie stattdessen mehr `workers`.</translation>
    </message>
    <message>
        <source>Only `strategy: parameter-server` can be asynchronous.</source>
        <translation>Nur `strategy: parameter-server` kann asynchron sein.</translation>
    </message>
    <message>
        <source>`servers` needs `strategy: parameter-server` or `reduction-server`.</source>
        <translation>`servers` braucht `strategy: parameter-server` oder `reduction-server`.</translation>
    </message>
    <message>
        <source>Only the built-in trainers can use a reduction server.</source>
        <translation>Nur die eingebauten Trainer können einen Reduktionsserver nutzen.</translation>
    </message>
    <message>
        <source>Only a command has `pools`. %1 takes `workers`, `strategy` and `servers`.</source>
        <translation>Nur ein Befehl hat `pools`. %1 nimmt `workers`, `strategy` und `servers`.</translation>
    </message>
    <message>
        <source>`pools` replaces `%1`: give one or the other.</source>
        <translation>`pools` ersetzt `%1`: Geben Sie nur eines davon an.</translation>
    </message>
    <message>
        <source>`pools` needs a `primary` or `workers`, whose end is the step&apos;s end.</source>
        <translation>`pools` braucht `primary` oder `workers`, deren Ende den Schritt beendet.</translation>
    </message>
    <message>
        <source>There is only one primary. Put the others in `workers`.</source>
        <translation>Es gibt nur einen primary. Die übrigen gehören in `workers`.</translation>
    </message>
    <message>
        <source>Neither the step nor its pool &apos;%1&apos; has a `run`.</source>
        <translation>Weder der Schritt noch sein Pool &apos;%1&apos; hat ein `run`.</translation>
    </message>
    <message>
        <source>%1 is neither true nor false. Compare it with something.</source>
        <translation>%1 ist weder wahr noch falsch. Vergleichen Sie es mit etwas.</translation>
    </message>
    <message>
        <source>%1 is not a number.</source>
        <translation>%1 ist keine Zahl.</translation>
    </message>
    <message>
        <source>%1 has no length.</source>
        <translation>%1 hat keine Länge.</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be compared with %3.</source>
        <translation>%1 und %2 lassen sich nicht mit %3 vergleichen.</translation>
    </message>
    <message>
        <source>a comparison, &amp;&amp; or ||</source>
        <translation>ein Vergleich, &amp;&amp; oder ||</translation>
    </message>
    <message>
        <source>The condition ends where %1 should follow.</source>
        <translation>Die Bedingung endet, wo %1 folgen sollte.</translation>
    </message>
    <message>
        <source>Expected %1 at &apos;%2&apos;.</source>
        <translation>Bei &apos;%2&apos; wird %1 erwartet.</translation>
    </message>
    <message>
        <source>A condition may be nested %1 deep at most.</source>
        <translation>Eine Bedingung darf höchstens %1 Ebenen tief verschachtelt sein.</translation>
    </message>
    <message>
        <source>a number, &apos;text&apos; in quotes, params.NAME or steps.STEP.PORT</source>
        <translation>eine Zahl, &apos;Text&apos; in Anführungszeichen, params.NAME oder steps.STEP.PORT</translation>
    </message>
    <message>
        <source>The fewest replicas of each version. With 0, a request waits for one to start.</source>
        <translation>Die Mindestzahl an Replikaten je Version. Bei 0 wartet eine Anfrage, bis eines startet.</translation>
    </message>
    <message>
        <source>The most replicas of each version.</source>
        <translation>Die Höchstzahl an Replikaten je Version.</translation>
    </message>
    <message>
        <source>Add a replica when this many requests wait for each.</source>
        <translation>Ein Replikat kommt hinzu, wenn auf jedes so viele Anfragen warten.</translation>
    </message>
    <message>
        <source>Stop a replica above the minimum after this long without a request.</source>
        <translation>Ein Replikat über dem Minimum endet nach dieser Zeit ohne Anfrage.</translation>
    </message>
    <message>
        <source>With this many requests waiting, further ones get 429.</source>
        <translation>Warten so viele Anfragen, erhalten weitere 429.</translation>
    </message>
    <message>
        <source>The address to listen on, such as 0.0.0.0 for the whole network.</source>
        <translation>Die Adresse, auf der gelauscht wird, etwa 0.0.0.0 für das ganze Netzwerk.</translation>
    </message>
    <message>
        <source>The port; a free one if not given.</source>
        <translation>Der Port; ohne Angabe ein freier.</translation>
    </message>
    <message>
        <source>Ask for no token.</source>
        <translation>Kein Token verlangen.</translation>
    </message>
    <message>
        <source>Your own server, which starts in the model&apos;s folder under Vertex AI&apos;s AIP_* contract.</source>
        <translation>Ihr eigener Server, der im Ordner des Modells nach den AIP_*-Regeln von Vertex AI startet.</translation>
    </message>
    <message>
        <source>A container image with your own server.</source>
        <translation>Ein Container-Image mit Ihrem eigenen Server.</translation>
    </message>
    <message>
        <source>Secrets that your own server gets as variables: NAME, or VARIABLE=NAME.</source>
        <translation>Geheimnisse, die Ihr eigener Server als Variablen erhält: NAME oder VARIABLE=NAME.</translation>
    </message>
    <message>
        <source>Your own server&apos;s health route, unless it reads AIP_HEALTH_ROUTE.</source>
        <translation>Die Health-Route Ihres Servers, falls er AIP_HEALTH_ROUTE nicht liest.</translation>
    </message>
    <message>
        <source>Your own server&apos;s predict route, unless it reads AIP_PREDICT_ROUTE.</source>
        <translation>Die Vorhersage-Route Ihres Servers, falls er AIP_PREDICT_ROUTE nicht liest.</translation>
    </message>
    <message>
        <source>The share of requests to log.</source>
        <translation>Der Anteil der Anfragen, der protokolliert wird.</translation>
    </message>
    <message>
        <source>The most that the request log may take.</source>
        <translation>So viel Platz darf das Anfrageprotokoll höchstens belegen.</translation>
    </message>
    <message>
        <source>Monitoring compares the requests of this long with training, and with those before.</source>
        <translation>Die Überwachung vergleicht die Anfragen dieser Zeitspanne mit dem Training und mit denen davor.</translation>
    </message>
    <message>
        <source>The distance above which a significant change raises an alert.</source>
        <translation>Der Abstand, ab dem eine signifikante Änderung eine Warnung auslöst.</translation>
    </message>
    <message>
        <source>An endpoint has no setting `%1`.</source>
        <translation>Ein Endpunkt hat keine Einstellung `%1`.</translation>
    </message>
    <message>
        <source>`min_replicas` is above `max_replicas`.</source>
        <translation>`min_replicas` liegt über `max_replicas`.</translation>
    </message>
    <message>
        <source>An endpoint&apos;s name has up to 50 letters, digits, &apos;-&apos; or &apos;_&apos;, unlike &apos;%1&apos;.</source>
        <translation>Der Name eines Endpunkts hat bis zu 50 Buchstaben, Ziffern, &apos;-&apos; oder &apos;_&apos;, anders als &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Control flow</source>
        <translation>Ablaufsteuerung</translation>
    </message>
    <message>
        <source>Runs the steps inside it: once, or with for_each for every item of a list.</source>
        <translation>Führt die Schritte darin aus: einmal oder mit for_each für jedes Element einer Liste.</translation>
    </message>
    <message>
        <source>Passes on the one input that a condition did not skip.</source>
        <translation>Gibt die eine Eingabe weiter, die keine Bedingung übersprungen hat.</translation>
    </message>
    <message>
        <source>`if` must be a condition such as params.size &gt; 10, not %1.</source>
        <translation>`if` muss eine Bedingung wie params.size &gt; 10 sein, nicht %1.</translation>
    </message>
    <message>
        <source>The step has no input &apos;%1&apos;.</source>
        <translation>Der Schritt hat keine Eingabe &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Rename the input &apos;%1&apos;: that is what the loop calls its current artifact.</source>
        <translation>Benennen Sie die Eingabe &apos;%1&apos; um: So nennt die Schleife ihr aktuelles Artefakt.</translation>
    </message>
    <message>
        <source>`for_each` must be a list, not %1.</source>
        <translation>`for_each` muss eine Liste sein, nicht %1.</translation>
    </message>
    <message>
        <source>A loop may have %1 items at most; this one has %2.</source>
        <translation>Eine Schleife darf höchstens %1 Elemente haben; diese hat %2.</translation>
    </message>
    <message>
        <source>The most iterations at a time; 0 for no limit.</source>
        <translation>Die Höchstzahl gleichzeitiger Durchläufe; 0 für unbegrenzt.</translation>
    </message>
    <message>
        <source>`after` must be a list of steps, not %1.</source>
        <translation>`after` muss eine Liste von Schritten sein, nicht %1.</translation>
    </message>
    <message>
        <source>The group has no steps.</source>
        <translation>Die Gruppe hat keine Schritte.</translation>
    </message>
    <message>
        <source>model.evaluate gives no metric &apos;%1&apos;.</source>
        <translation>model.evaluate liefert keine Metrik &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>These steps form a cycle: %1 → %2.</source>
        <translation>Diese Schritte bilden einen Kreis: %1 → %2.</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; must name an output, as STEP.PORT.</source>
        <translation>Die Eingabe &apos;%1&apos; muss eine Ausgabe nennen, als STEP.PORT.</translation>
    </message>
    <message>
        <source>The group has no input &apos;%1&apos;.</source>
        <translation>Die Gruppe hat keine Eingabe &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Name one of the outputs of &apos;%1&apos;: %2.</source>
        <translation>Nennen Sie eine der Ausgaben von &apos;%1&apos;: %2.</translation>
    </message>
    <message>
        <source>Step &apos;%1&apos; has no output &apos;%2&apos;.</source>
        <translation>Der Schritt &apos;%1&apos; hat keine Ausgabe &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Wrong type: the input &apos;%1&apos; takes a %2, but %3 is a %4.</source>
        <translation>Falscher Typ: Die Eingabe &apos;%1&apos; nimmt %2, aber %3 ist %4.</translation>
    </message>
    <message>
        <source> Put a table.read step between them.</source>
        <translation> Setzen Sie einen Schritt table.read dazwischen.</translation>
    </message>
    <message>
        <source>The type and the default of each parameter.</source>
        <translation>Typ und Vorgabe jedes Parameters.</translation>
    </message>
    <message>
        <source>The parameters&apos; values.</source>
        <translation>Die Werte der Parameter.</translation>
    </message>
    <message>
        <source>Values that hold Kubeflow&apos;s placeholders.</source>
        <translation>Werte, die Platzhalter von Kubeflow enthalten.</translation>
    </message>
    <message>
        <source>What the placeholders need to know of the run.</source>
        <translation>Was die Platzhalter über den Lauf wissen müssen.</translation>
    </message>
    <message>
        <source>Runs a component of a Kubeflow pipeline, in its container or on this host.</source>
        <translation>Führt eine Komponente einer Kubeflow-Pipeline aus, in ihrem Container oder auf diesem Rechner.</translation>
    </message>
    <message>
        <source>The container image.</source>
        <translation>Das Container-Image.</translation>
    </message>
    <message>
        <source>The script that installs its Python packages.</source>
        <translation>Das Skript, das ihre Python-Pakete installiert.</translation>
    </message>
    <message>
        <source>The version of kfp that it expects its image to have.</source>
        <translation>Die Version von kfp, die sie in ihrem Image erwartet.</translation>
    </message>
    <message>
        <source>The program, in place of the image&apos;s entry point.</source>
        <translation>Das Programm, anstelle des Einstiegspunkts des Images.</translation>
    </message>
    <message>
        <source>The program&apos;s arguments.</source>
        <translation>Die Argumente des Programms.</translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation>Umgebungsvariablen.</translation>
    </message>
    <message>
        <source>Variables that it takes from the caller&apos;s environment.</source>
        <translation>Variablen, die sie aus der Umgebung des Aufrufers übernimmt.</translation>
    </message>
    <message>
        <source>The port of each input artifact.</source>
        <translation>Der Anschluss jedes Eingabeartefakts.</translation>
    </message>
    <message>
        <source>The port and the type of each output.</source>
        <translation>Anschluss und Typ jeder Ausgabe.</translation>
    </message>
    <message>
        <source>Stands for its inputs and its code in the cache key.</source>
        <translation>Steht im Cache-Schlüssel für ihre Eingaben und ihren Code.</translation>
    </message>
    <message>
        <source>Brings a file or a folder into a Kubeflow pipeline as an artifact.</source>
        <translation>Bringt eine Datei oder einen Ordner als Artefakt in eine Kubeflow-Pipeline.</translation>
    </message>
    <message>
        <source>The file or folder, if it is known before the run.</source>
        <translation>Die Datei oder der Ordner, falls vor dem Lauf bekannt.</translation>
    </message>
    <message>
        <source>Its name.</source>
        <translation>Der Name.</translation>
    </message>
    <message>
        <source>Where a relative path starts that only the run knows.</source>
        <translation>Wo ein relativer Pfad beginnt, den erst der Lauf kennt.</translation>
    </message>
    <message>
        <source>The output that it goes to.</source>
        <translation>Die Ausgabe, an die es geht.</translation>
    </message>
    <message>
        <source>The artifact&apos;s type.</source>
        <translation>Der Typ des Artefakts.</translation>
    </message>
    <message>
        <source>The artifact&apos;s metadata.</source>
        <translation>Die Metadaten des Artefakts.</translation>
    </message>
    <message>
        <source>%1 is not a placeholder of a component.</source>
        <translation>%1 ist kein Platzhalter einer Komponente.</translation>
    </message>
    <message>
        <source>%1 names something that the component does not declare.</source>
        <translation>%1 nennt etwas, das die Komponente nicht deklariert.</translation>
    </message>
    <message>
        <source>%1 does not suit the type of &apos;%2&apos;: kfp 2 passes parameters by value, and artifacts by path.</source>
        <translation>%1 passt nicht zum Typ von &apos;%2&apos;: kfp 2 übergibt Parameter als Wert und Artefakte als Pfad.</translation>
    </message>
    <message>
        <source>A component needs `implementation.container`. One with a `graph` is of KFP v1: compile it with kfp 2.</source>
        <translation>Eine Komponente braucht `implementation.container`. Eine mit `graph` stammt aus KFP v1: Kompilieren Sie sie mit kfp 2.</translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most, those inside its sub-pipelines included.</source>
        <translation>Eine Pipeline darf höchstens %1 Schritte haben, die ihrer Unterpipelines eingerechnet.</translation>
    </message>
    <message>
        <source>The task is not as the SDK writes them: %1</source>
        <translation>Die Aufgabe ist nicht so, wie das SDK sie schreibt: %1</translation>
    </message>
    <message>
        <source>The file has no component &apos;%1&apos;.</source>
        <translation>Die Datei hat keine Komponente &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The file has no executor &apos;%1&apos;.</source>
        <translation>Die Datei hat keinen Executor &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Its executor is a %1, which needs a service of Google Cloud or of Kubeflow.</source>
        <translation>Ihr Executor ist ein %1, der einen Dienst von Google Cloud oder Kubeflow braucht.</translation>
    </message>
    <message>
        <source>Only a task with a DAG can loop.</source>
        <translation>Nur eine Aufgabe mit einem DAG kann eine Schleife sein.</translation>
    </message>
    <message>
        <source>DAGs may be nested %1 levels deep at most, and none inside itself.</source>
        <translation>DAGs dürfen höchstens %1 Ebenen tief verschachtelt sein, und keiner in sich selbst.</translation>
    </message>
    <message>
        <source>It makes or deletes a Kubernetes volume (%1), which only a cluster can. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation>Sie erzeugt oder löscht ein Kubernetes-Volume (%1), was nur ein Cluster kann. Übergeben Sie die Daten als Artefakte oder nutzen Sie dsl.WORKSPACE_PATH_PLACEHOLDER.</translation>
    </message>
    <message>
        <source>%1 runs only with Podman or Docker, because its program is inside its image.</source>
        <translation>%1 läuft nur mit Podman oder Docker, weil das Programm im Image liegt.</translation>
    </message>
    <message>
        <source>Its output &apos;%1&apos; is a list of artifacts, which only a pipeline can give.</source>
        <translation>Ihre Ausgabe &apos;%1&apos; ist eine Liste von Artefakten, die nur eine Pipeline liefern kann.</translation>
    </message>
    <message>
        <source>%1 gets an empty TaskConfig, because that describes a Kubernetes pod.</source>
        <translation>%1 erhält eine leere TaskConfig, weil diese einen Kubernetes-Pod beschreibt.</translation>
    </message>
    <message>
        <source>%1 is not downloaded: components get its address, and nothing is mounted at its path.</source>
        <translation>%1 wird nicht heruntergeladen: Komponenten erhalten die Adresse, und unter dem Pfad ist nichts eingehängt.</translation>
    </message>
    <message>
        <source>This pipeline was compiled by the KFP v1 SDK, whose components get their inputs in another way. Compile it with kfp 2.</source>
        <translation>Diese Pipeline wurde mit dem SDK von KFP v1 kompiliert, dessen Komponenten ihre Eingaben anders erhalten. Kompilieren Sie sie mit kfp 2.</translation>
    </message>
    <message>
        <source>This Trainyard reads Kubeflow pipelines of schema 2.1, not %1.</source>
        <translation>Dieses Trainyard liest Kubeflow-Pipelines des Schemas 2.1, nicht %1.</translation>
    </message>
    <message>
        <source>This Kubeflow pipeline has no tasks under `root`. Is the file cut short?</source>
        <translation>Diese Kubeflow-Pipeline hat keine Aufgaben unter `root`. Ist die Datei abgeschnitten?</translation>
    </message>
    <message>
        <source>This is a KFP v1 file: a workflow for Argo or Tekton. Compile the pipeline with kfp 2.</source>
        <translation>Dies ist eine Datei von KFP v1: ein Workflow für Argo oder Tekton. Kompilieren Sie die Pipeline mit kfp 2.</translation>
    </message>
    <message>
        <source>Beside its pipeline, a Kubeflow file may only have a document with `platforms`.</source>
        <translation>Neben der Pipeline darf eine Kubeflow-Datei nur ein Dokument mit `platforms` haben.</translation>
    </message>
    <message>
        <source>This is not a component as Kubeflow describes them: %1</source>
        <translation>Dies ist keine Komponente, wie Kubeflow sie beschreibt: %1</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; has no default, so a run needs a value for it.</source>
        <translation>Der Parameter &apos;%1&apos; hat keine Vorgabe, daher braucht ein Lauf einen Wert dafür.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a whole number, not &apos;%2&apos;.</source>
        <translation>Der Parameter &apos;%1&apos; muss eine ganze Zahl sein, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be one of %2, not &apos;%3&apos;.</source>
        <translation>Der Parameter &apos;%1&apos; muss eines von %2 sein, nicht &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an amount such as 500m, 2 or 4Gi.</source>
        <translation>&apos;%1&apos; ist keine Menge wie 500m, 2 oder 4Gi.</translation>
    </message>
    <message>
        <source>%1 takes the variable %2 from your environment, since no Kubernetes cluster is here to set it.</source>
        <translation>%1 nimmt die Variable %2 aus Ihrer Umgebung, da hier kein Kubernetes-Cluster sie setzt.</translation>
    </message>
    <message>
        <source>%1 reserves one CPU, because only the run knows how many it asks for.</source>
        <translation>%1 reserviert eine CPU, weil erst der Lauf weiß, wie viele verlangt werden.</translation>
    </message>
    <message>
        <source>It asks for the accelerator %1, and only NVIDIA GPUs can be reserved here.</source>
        <translation>Sie verlangt den Beschleuniger %1; hier lassen sich nur NVIDIA-GPUs reservieren.</translation>
    </message>
    <message>
        <source>It needs %1, which only a Kubernetes cluster has. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation>Sie braucht %1, was nur ein Kubernetes-Cluster hat. Übergeben Sie die Daten als Artefakte oder nutzen Sie dsl.WORKSPACE_PATH_PLACEHOLDER.</translation>
    </message>
    <message>
        <source>%1 runs without its settings for %2: %3.</source>
        <translation>%1 läuft ohne die Einstellungen für %2: %3.</translation>
    </message>
    <message>
        <source>The pipeline runs without its setting for %1: %2.</source>
        <translation>Die Pipeline läuft ohne ihre Einstellung für %1: %2.</translation>
    </message>
    <message>
        <source>The selector %1 is not one that the SDK writes.</source>
        <translation>Den Selektor %1 schreibt das SDK so nicht.</translation>
    </message>
    <message>
        <source>Its list of items</source>
        <translation>Die Liste der Elemente</translation>
    </message>
    <message>
        <source>Name a model and one of its aliases, as in churn@champion.</source>
        <translation>Nennen Sie ein Modell und einen seiner Aliasse, etwa churn@champion.</translation>
    </message>
    <message>
        <source>`slice_margin` needs `slices`, the columns to slice by.</source>
        <translation>`slice_margin` braucht `slices`, die Spalten zum Segmentieren.</translation>
    </message>
    <message>
        <source>A gate needs at least one requirement in `require`, or an alias to `beat`.</source>
        <translation>Ein Gate braucht mindestens eine Anforderung in `require` oder einen Alias in `beat`.</translation>
    </message>
    <message>
        <source>`%1` is for a gate that has an alias to `beat`.</source>
        <translation>`%1` ist für ein Gate mit einem Alias in `beat`.</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Scores a model on a table: metrics, curves, the confusion matrix and each row&apos;s prediction.</source>
        <translation>Bewertet ein Modell auf einer Tabelle: Metriken, Kurven, Konfusionsmatrix und die Vorhersage jeder Zeile.</translation>
    </message>
    <message>
        <source>The true values, in either table. By default actual, label, y_true or target.</source>
        <translation>Die wahren Werte, in einer der beiden Tabellen. Vorgabe: actual, label, y_true oder target.</translation>
    </message>
    <message>
        <source>The predicted class or value. By default prediction, predicted or y_pred.</source>
        <translation>Die vorhergesagte Klasse oder Zahl. Vorgabe: prediction, predicted oder y_pred.</translation>
    </message>
    <message>
        <source>The positive class&apos;s probability. By default probability, or a column probability_CLASS for each class.</source>
        <translation>Die Wahrscheinlichkeit der positiven Klasse. Vorgabe: probability oder je Klasse eine Spalte probability_CLASS.</translation>
    </message>
    <message>
        <source>Found from the columns when not given.</source>
        <translation>Ohne Angabe aus den Spalten ermittelt.</translation>
    </message>
    <message>
        <source>Passes an evaluation on if it meets every requirement and beats an alias, and rejects the run if not.</source>
        <translation>Gibt eine Auswertung weiter, wenn sie jede Anforderung erfüllt und einen Alias schlägt, und lehnt sonst den Lauf ab.</translation>
    </message>
    <message>
        <source>Requirements such as roc_auc &gt;= 0.85. A metric that is not finite meets none.</source>
        <translation>Anforderungen wie roc_auc &gt;= 0.85. Eine nicht endliche Metrik erfüllt keine.</translation>
    </message>
    <message>
        <source>The confidence of the interval; 0.95 when not given.</source>
        <translation>Das Konfidenzniveau des Intervalls; ohne Angabe 0.95.</translation>
    </message>
    <message>
        <source>With this, it is enough to be no worse by more than so much.</source>
        <translation>Damit genügt es, um nicht mehr als so viel schlechter zu sein.</translation>
    </message>
    <message>
        <source>Rows that agree in these columns are resampled together. By default, those that the split kept together.</source>
        <translation>Zeilen, die in diesen Spalten übereinstimmen, werden gemeinsam gezogen. Vorgabe: die, die die Aufteilung zusammenhielt.</translation>
    </message>
    <message>
        <source>Refuses a model that is clearly worse on any slice of these columns.</source>
        <translation>Lehnt ein Modell ab, das in einem Segment dieser Spalten deutlich schlechter ist.</translation>
    </message>
    <message>
        <source>How much worse a slice may be. By default `margin`, or 0.</source>
        <translation>Um wie viel ein Segment schlechter sein darf. Vorgabe: `margin` oder 0.</translation>
    </message>
    <message>
        <source>Columns to copy beside the predictions, such as an identifier.</source>
        <translation>Spalten, die neben die Vorhersagen kopiert werden, etwa eine Kennung.</translation>
    </message>
    <message>
        <source>Copy all columns.</source>
        <translation>Alle Spalten kopieren.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: use up to 100 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation>&apos;%1&apos; kann kein Name sein: Verwenden Sie bis zu 100 Buchstaben, Ziffern, &apos;_&apos; und &apos;-&apos;, ohne &apos;-&apos; am Anfang.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias: use up to 255 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation>&apos;%1&apos; kann kein Alias sein: Verwenden Sie bis zu 255 Buchstaben, Ziffern, &apos;_&apos; und &apos;-&apos;, ohne &apos;-&apos; am Anfang.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias, because it already names a version.</source>
        <translation>&apos;%1&apos; kann kein Alias sein, weil es bereits eine Version bezeichnet.</translation>
    </message>
    <message>
        <source>`%1` must be %2, not %3.%4</source>
        <translation>`%1` muss %2 sein, nicht %3.%4</translation>
    </message>
    <message>
        <source> Remove the quotes.</source>
        <translation> Entfernen Sie die Anführungszeichen.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a number, not &apos;%2&apos;.</source>
        <translation>Der Parameter &apos;%1&apos; muss eine Zahl sein, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be true or false, not &apos;%2&apos;.</source>
        <translation>Der Parameter &apos;%1&apos; muss true oder false sein, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be written like %2, not &apos;%3&apos;.</source>
        <translation>Der Parameter &apos;%1&apos; muss wie %2 geschrieben sein, nicht &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>In %1, there is no &apos;%2&apos; in %3.</source>
        <translation>In %1 gibt es kein &apos;%2&apos; in %3.</translation>
    </message>
    <message>
        <source>`%1` has no field &apos;%2&apos;.</source>
        <translation>`%1` hat kein Feld &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The pipeline has no parameter &apos;%1&apos;.</source>
        <translation>Die Pipeline hat keinen Parameter &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>${{ %1.%2 }} can be used only in a command&apos;s `run` and `env`.</source>
        <translation>${{ %1.%2 }} ist nur in `run` und `env` eines Befehls erlaubt.</translation>
    </message>
    <message>
        <source>Unknown pipeline parameter &apos;%1&apos;.</source>
        <translation>Unbekannter Pipeline-Parameter &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>`item` exists only inside a group that has `for_each`.</source>
        <translation>`item` gibt es nur in einer Gruppe mit `for_each`.</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; has no value. Give it one with -p %1=VALUE.</source>
        <translation>Der Parameter &apos;%1&apos; hat keinen Wert. Geben Sie ihm einen mit -p %1=WERT.</translation>
    </message>
    <message>
        <source>${{ %1 }} is bound as a value, so it cannot be a name or a part of quoted text. Join text with ||.</source>
        <translation>${{ %1 }} wird als Wert gebunden und kann daher weder ein Name noch Teil eines zitierten Texts sein. Verbinden Sie Text mit ||.</translation>
    </message>
    <message>
        <source>A query is one SELECT statement. Use WITH for the steps that lead up to it.</source>
        <translation>Eine Abfrage ist eine einzige SELECT-Anweisung. Nutzen Sie WITH für die Schritte davor.</translation>
    </message>
    <message>
        <source>There is a step named &apos;%1&apos; already.</source>
        <translation>Einen Schritt namens &apos;%1&apos; gibt es schon.</translation>
    </message>
    <message>
        <source>%1 cannot be renamed.</source>
        <translation>%1 lässt sich nicht umbenennen.</translation>
    </message>
    <message>
        <source>%1 does not fit on this wire, which carries %2.</source>
        <translation>%1 passt nicht auf diese Verbindung, die %2 führt.</translation>
    </message>
    <message>
        <source>This value already holds a placeholder.</source>
        <translation>Dieser Wert enthält bereits einen Platzhalter.</translation>
    </message>
    <message>
        <source>A frame needs a title.</source>
        <translation>Ein Rahmen braucht einen Titel.</translation>
    </message>
    <message>
        <source>Select one command or group to save as a component.</source>
        <translation>Wählen Sie einen Befehl oder eine Gruppe zum Speichern als Komponente.</translation>
    </message>
    <message>
        <source>The clipboard holds no steps.</source>
        <translation>Die Zwischenablage enthält keine Schritte.</translation>
    </message>
    <message>
        <source>Select the steps to fold.</source>
        <translation>Wählen Sie die Schritte zum Falten.</translation>
    </message>
    <message>
        <source>%1 lies between the selected steps, so it has to go into the group too.</source>
        <translation>%1 liegt zwischen den gewählten Schritten und muss daher mit in die Gruppe.</translation>
    </message>
    <message>
        <source>%1 always runs, but a group starts only if nothing before it fails.</source>
        <translation>%1 läuft immer, aber eine Gruppe startet nur, wenn davor nichts fehlschlägt.</translation>
    </message>
    <message>
        <source>Rename %1 first: a group needs that name for itself.</source>
        <translation>Benennen Sie %1 zuerst um: Eine Gruppe braucht diesen Namen selbst.</translation>
    </message>
    <message>
        <source>Select a group to unfold.</source>
        <translation>Wählen Sie eine Gruppe zum Auflösen.</translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s `%1`. Remove that first.</source>
        <translation>Die Schritte verlören `%1` der Gruppe. Entfernen Sie das zuerst.</translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s value `%1`. Make it a pipeline parameter first.</source>
        <translation>Die Schritte verlören den Wert `%1` der Gruppe. Machen Sie ihn zuerst zu einem Pipeline-Parameter.</translation>
    </message>
    <message>
        <source>A pipeline file is a YAML map with `version: 1` and `steps`.</source>
        <translation>Eine Pipeline-Datei ist eine YAML-Zuordnung mit `version: 1` und `steps`.</translation>
    </message>
    <message>
        <source>This Trainyard reads pipelines of version %1, not %2.</source>
        <translation>Dieses Trainyard liest Pipelines der Version %1, nicht %2.</translation>
    </message>
    <message>
        <source>Unknown key &apos;%1&apos;.</source>
        <translation>Unbekannter Schlüssel &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>`%1` must be a map of names to values, not %2.</source>
        <translation>`%1` muss eine Zuordnung von Namen zu Werten sein, nicht %2.</translation>
    </message>
    <message>
        <source>`name` must be text, not %1.</source>
        <translation>`name` muss Text sein, nicht %1.</translation>
    </message>
    <message>
        <source>The pipeline has no steps.</source>
        <translation>Die Pipeline hat keine Schritte.</translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most; this one has %2.</source>
        <translation>Eine Pipeline darf höchstens %1 Schritte haben; diese hat %2.</translation>
    </message>
    <message>
        <source>The pipeline has no step &apos;%1&apos;.</source>
        <translation>Die Pipeline hat keinen Schritt &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>A label is NAME or NAME=VALUE, unlike &apos;%1&apos;.</source>
        <translation>Ein Label ist NAME oder NAME=WERT, anders als &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Adds a model to the registry as a new version, unless it is there already, and moves aliases to it.</source>
        <translation>Nimmt ein Modell als neue Version in die Registry auf, falls es dort noch fehlt, und verschiebt Aliasse darauf.</translation>
    </message>
    <message>
        <source>The model&apos;s name in the registry.</source>
        <translation>Der Name des Modells in der Registry.</translation>
    </message>
    <message>
        <source>Aliases to move to this version, such as champion.</source>
        <translation>Aliasse, die auf diese Version wechseln, etwa champion.</translation>
    </message>
    <message>
        <source>What sets this version apart.</source>
        <translation>Was diese Version auszeichnet.</translation>
    </message>
    <message>
        <source>Labels to find it by, each NAME or NAME=VALUE.</source>
        <translation>Labels zum Wiederfinden, jeweils NAME oder NAME=WERT.</translation>
    </message>
    <message>
        <source>Give a `model`, or connect the input `version`.</source>
        <translation>Geben Sie ein `model` an oder verbinden Sie die Eingabe `version`.</translation>
    </message>
    <message>
        <source>Serves a version or an alias at an endpoint. Settings that are not given stay as they are.</source>
        <translation>Stellt eine Version oder einen Alias an einem Endpunkt bereit. Nicht angegebene Einstellungen bleiben, wie sie sind.</translation>
    </message>
    <message>
        <source>The endpoint&apos;s name.</source>
        <translation>Der Name des Endpunkts.</translation>
    </message>
    <message>
        <source>NAME@ALIAS to follow, or NAME@VERSION, in place of the input `version`.</source>
        <translation>NAME@ALIAS zum Folgen oder NAME@VERSION, anstelle der Eingabe `version`.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: a model&apos;s has up to %2 bytes, none of them &apos;/&apos;, &apos;@&apos; or &apos;:&apos;, and starts with neither &apos;-&apos;, &apos;.&apos; nor a space.</source>
        <translation>&apos;%1&apos; kann kein Name sein: Der eines Modells hat bis zu %2 Bytes, ohne &apos;/&apos;, &apos;@&apos; und &apos;:&apos;, und beginnt weder mit &apos;-&apos; noch mit &apos;.&apos; oder einem Leerzeichen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a requirement. Write a metric, one of &gt;= &lt;= &gt; &lt; == != and a number, as in &apos;roc_auc &gt;= 0.85&apos;.</source>
        <translation>&apos;%1&apos; ist keine Anforderung. Schreiben Sie eine Metrik, eines von &gt;= &lt;= &gt; &lt; == != und eine Zahl, etwa &apos;roc_auc &gt;= 0.85&apos;.</translation>
    </message>
    <message>
        <source>Give either a `path` or the input `file`.</source>
        <translation>Geben Sie entweder einen `path` oder die Eingabe `file` an.</translation>
    </message>
    <message>
        <source>Give either `table` or `query`, not both.</source>
        <translation>Geben Sie `table` oder `query` an, nicht beides.</translation>
    </message>
    <message>
        <source>Choose one way to split, not %1.</source>
        <translation>Wählen Sie eine Art der Aufteilung, nicht %1.</translation>
    </message>
    <message>
        <source> and </source>
        <translation> und </translation>
    </message>
    <message>
        <source>train, validation and test must add up to 1, not %1.</source>
        <translation>train, validation und test müssen zusammen 1 ergeben, nicht %1.</translation>
    </message>
    <message>
        <source>Your own code</source>
        <translation>Eigener Code</translation>
    </message>
    <message>
        <source>Brings a file or folder in as a versioned artifact.</source>
        <translation>Bringt eine Datei oder einen Ordner als versioniertes Artefakt ein.</translation>
    </message>
    <message>
        <source>The file or folder, which may be in s3:// or gs://.</source>
        <translation>Die Datei oder der Ordner, auch in s3:// oder gs://.</translation>
    </message>
    <message>
        <source>`to` starts with s3:// or gs://.</source>
        <translation>`to` beginnt mit s3:// oder gs://.</translation>
    </message>
    <message>
        <source>Copies an artifact to a bucket, through rclone.</source>
        <translation>Kopiert ein Artefakt mit rclone in einen Bucket.</translation>
    </message>
    <message>
        <source>The object, or for a folder the prefix, in s3:// or gs://.</source>
        <translation>Das Objekt oder für einen Ordner das Präfix, in s3:// oder gs://.</translation>
    </message>
    <message>
        <source>Runs your program in a scratch folder that holds a snapshot of its code.</source>
        <translation>Führt Ihr Programm in einem Arbeitsordner mit einer Momentaufnahme seines Codes aus.</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Found from the content when not given.</source>
        <translation>Ohne Angabe aus dem Inhalt ermittelt.</translation>
    </message>
    <message>
        <source>Excel: the sheet. Not needed when only one has anything in it.</source>
        <translation>Excel: das Blatt. Unnötig, wenn nur eines Inhalt hat.</translation>
    </message>
    <message>
        <source>Types for the columns whose type should not be inferred.</source>
        <translation>Typen der Spalten, deren Typ nicht erschlossen werden soll.</translation>
    </message>
    <message>
        <source>The words that mean a missing value, in place of NA, n/a, null, NaN and spreadsheet errors.</source>
        <translation>Die Wörter für einen fehlenden Wert, anstelle von NA, n/a, null, NaN und Tabellenfehlern.</translation>
    </message>
    <message>
        <source>The decimal mark, for numbers such as 1,234 that allow both.</source>
        <translation>Das Dezimalzeichen, für mehrdeutige Zahlen wie 1,234.</translation>
    </message>
    <message>
        <source>How dates are written, such as %d/%m/%Y.</source>
        <translation>Wie Daten geschrieben sind, etwa %d/%m/%Y.</translation>
    </message>
    <message>
        <source>The text&apos;s encoding, such as windows-1252 or utf-16.</source>
        <translation>Die Kodierung des Texts, etwa windows-1252 oder utf-16.</translation>
    </message>
    <message>
        <source>Whether double quotes enclose values.</source>
        <translation>Ob doppelte Anführungszeichen Werte umschließen.</translation>
    </message>
    <message>
        <source>The row with the column names, from 1; 0 when there is none. Found when not given.</source>
        <translation>Die Zeile mit den Spaltennamen, ab 1; 0, wenn es keine gibt. Ohne Angabe ermittelt.</translation>
    </message>
    <message>
        <source>Rows to leave out below the header, such as units.</source>
        <translation>Auszulassende Zeilen unter der Kopfzeile, etwa Einheiten.</translation>
    </message>
    <message>
        <source>Rows to leave out at the end, such as totals.</source>
        <translation>Auszulassende Zeilen am Ende, etwa Summen.</translation>
    </message>
    <message>
        <source>Whether a row may end early, with the rest missing.</source>
        <translation>Ob eine Zeile früher enden darf; der Rest fehlt dann.</translation>
    </message>
    <message>
        <source>SQLite: the table or view. Not needed when there is only one.</source>
        <translation>SQLite: die Tabelle oder Sicht. Unnötig, wenn es nur eine gibt.</translation>
    </message>
    <message>
        <source>SQLite: a SELECT statement, in place of `table`.</source>
        <translation>SQLite: eine SELECT-Anweisung, anstelle von `table`.</translation>
    </message>
    <message>
        <source>Passes a table on unchanged, or fails with every rule that it breaks.</source>
        <translation>Gibt eine Tabelle unverändert weiter oder scheitert mit allen Regeln, die sie verletzt.</translation>
    </message>
    <message>
        <source>The fewest rows allowed.</source>
        <translation>Die kleinste erlaubte Zeilenzahl.</translation>
    </message>
    <message>
        <source>The most rows allowed.</source>
        <translation>Die größte erlaubte Zeilenzahl.</translation>
    </message>
    <message>
        <source>Columns that must exist.</source>
        <translation>Spalten, die vorhanden sein müssen.</translation>
    </message>
    <message>
        <source>Columns in which no value may be missing.</source>
        <translation>Spalten, in denen kein Wert fehlen darf.</translation>
    </message>
    <message>
        <source>Columns in which no value may occur twice.</source>
        <translation>Spalten, in denen kein Wert doppelt vorkommen darf.</translation>
    </message>
    <message>
        <source>The type that a column must have.</source>
        <translation>Der Typ, den eine Spalte haben muss.</translation>
    </message>
    <message>
        <source>The least and greatest value of a column, as in {age: [0, 120]}; null leaves a side open.</source>
        <translation>Kleinster und größter Wert einer Spalte, etwa {age: [0, 120]}; null lässt eine Seite offen.</translation>
    </message>
    <message>
        <source>The only values that a column may have, as in {churn: [yes, no]}.</source>
        <translation>Die einzigen erlaubten Werte einer Spalte, etwa {churn: [yes, no]}.</translation>
    </message>
    <message>
        <source>Makes a table with a DuckDB query, in which each input is a table of that name.</source>
        <translation>Erzeugt eine Tabelle mit einer DuckDB-Abfrage, in der jede Eingabe eine gleichnamige Tabelle ist.</translation>
    </message>
    <message>
        <source>A SELECT statement. Pipeline parameters in it are bound as values.</source>
        <translation>Eine SELECT-Anweisung. Pipeline-Parameter darin werden als Werte gebunden.</translation>
    </message>
    <message>
        <source>Splits a table into training, validation and test rows; at random unless told otherwise.</source>
        <translation>Teilt eine Tabelle in Trainings-, Validierungs- und Testzeilen; ohne andere Angabe zufällig.</translation>
    </message>
    <message>
        <source>The fraction for training: what the others leave, or 0.7 when none is given.</source>
        <translation>Der Anteil fürs Training: was die anderen übrig lassen, oder 0.7, wenn keiner angegeben ist.</translation>
    </message>
    <message>
        <source>The fraction for validation: its share of what is left, or 0.15 when none is given.</source>
        <translation>Der Anteil für die Validierung: ihr Teil vom Rest, oder 0.15, wenn keiner angegeben ist.</translation>
    </message>
    <message>
        <source>The fraction for testing: its share of what is left, or 0.15 when none is given.</source>
        <translation>Der Anteil für den Test: sein Teil vom Rest, oder 0.15, wenn keiner angegeben ist.</translation>
    </message>
    <message>
        <source>Keeps the shares of this column&apos;s values the same in each part.</source>
        <translation>Hält die Anteile der Werte dieser Spalte in jedem Teil gleich.</translation>
    </message>
    <message>
        <source>Places each row by a hash of these columns, so that it keeps its side when the table grows.</source>
        <translation>Ordnet jede Zeile nach einem Hash dieser Spalten zu, sodass sie ihre Seite behält, wenn die Tabelle wächst.</translation>
    </message>
    <message>
        <source>The same seed gives the same rows.</source>
        <translation>Derselbe Seed ergibt dieselben Zeilen.</translation>
    </message>
    <message>
        <source>%1 has no parameter &apos;%2&apos;.</source>
        <translation>%1 hat keinen Parameter &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>`%1` needs a value. %2</source>
        <translation>`%1` braucht einen Wert. %2</translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation>Der Pfad ist leer.</translation>
    </message>
    <message>
        <source>`run` must be a list of the program and its arguments, such as [python3, train.py]. For a shell, write [sh, -c, &quot;...&quot;].</source>
        <translation>`run` muss eine Liste aus Programm und Argumenten sein, etwa [python3, train.py]. Für eine Shell schreiben Sie [sh, -c, &quot;...&quot;].</translation>
    </message>
    <message>
        <source>`run` must start with a program.</source>
        <translation>`run` muss mit einem Programm beginnen.</translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; needs a name without &apos;=&apos; and a single value.</source>
        <translation>Die Variable &apos;%1&apos; braucht einen Namen ohne &apos;=&apos; und einen einzelnen Wert.</translation>
    </message>
    <message>
        <source>Expected text, not %1. Put quotes around text that holds &apos;: &apos;.</source>
        <translation>Erwartet wird Text, nicht %1. Setzen Sie Text, der &apos;: &apos; enthält, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>The step has no output &apos;%1&apos;.</source>
        <translation>Der Schritt hat keine Ausgabe &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The step needs `uses`, with one of: %1.</source>
        <translation>Der Schritt braucht `uses` mit einem von: %1.</translation>
    </message>
    <message>
        <source>Unknown step type %1.</source>
        <translation>Unbekannter Schritttyp %1.</translation>
    </message>
    <message>
        <source> It belongs under `with`.</source>
        <translation> Das gehört unter `with`.</translation>
    </message>
    <message>
        <source> It belongs under `compute`.</source>
        <translation> Das gehört unter `compute`.</translation>
    </message>
    <message>
        <source> Only a command step has it.</source>
        <translation> Das hat nur ein Befehlsschritt.</translation>
    </message>
    <message>
        <source> Only a group has it: put the step inside one.</source>
        <translation> Das hat nur eine Gruppe: Setzen Sie den Schritt in eine.</translation>
    </message>
    <message>
        <source>%1 has no input &apos;%2&apos;.</source>
        <translation>%1 hat keine Eingabe &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is not connected.</source>
        <translation>Die Eingabe &apos;%1&apos; ist nicht verbunden.</translation>
    </message>
    <message>
        <source>Unknown output type %1.</source>
        <translation>Unbekannter Ausgabetyp %1.</translation>
    </message>
    <message>
        <source>`image` is a container image, or one of: %1.</source>
        <translation>`image` ist ein Container-Image oder eines von: %1.</translation>
    </message>
    <message>
        <source>`code` takes local files. Bring a bucket&apos;s in with a `file` step.</source>
        <translation>`code` nimmt lokale Dateien. Die eines Buckets holen Sie mit einem Schritt `file`.</translation>
    </message>
    <message>
        <source>%1 and %2 would both be &apos;%3&apos; in the scratch folder.</source>
        <translation>%1 und %2 hießen im Arbeitsordner beide &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>How many times to try again after a failure.</source>
        <translation>Wie oft es nach einem Fehler erneut versucht wird.</translation>
    </message>
    <message>
        <source>How long to wait before the first retry.</source>
        <translation>Die Wartezeit vor der ersten Wiederholung.</translation>
    </message>
    <message>
        <source>Each further wait is this many times as long.</source>
        <translation>Jede weitere Wartezeit ist um diesen Faktor länger.</translation>
    </message>
    <message>
        <source>The longest wait between attempts.</source>
        <translation>Die längste Wartezeit zwischen Anläufen.</translation>
    </message>
    <message>
        <source>The longest that one attempt may take, such as 90s, 10m or 1h30m.</source>
        <translation>So lange darf ein Anlauf höchstens dauern, etwa 90s, 10m oder 1h30m.</translation>
    </message>
    <message>
        <source>How long the step gets to end by itself after SIGTERM, before it is killed.</source>
        <translation>So lange darf der Schritt nach SIGTERM von selbst enden, bevor er beendet wird.</translation>
    </message>
    <message>
        <source>How long one of several workers may stay stopped by a signal before the attempt fails.</source>
        <translation>So lange darf einer von mehreren Workern durch ein Signal angehalten sein, bevor der Anlauf scheitert.</translation>
    </message>
    <message>
        <source>False runs the step every time, as `always` does unless this is true.</source>
        <translation>False führt den Schritt jedes Mal aus, wie auch `always`, sofern dies nicht true ist.</translation>
    </message>
    <message>
        <source>True runs the step even if those that it waits for fail; if it names none, after all others.</source>
        <translation>True führt den Schritt auch aus, wenn die erwarteten fehlschlagen; nennt er keine, nach allen anderen.</translation>
    </message>
    <message>
        <source>Processes that work together, for the network trainers and command.</source>
        <translation>Prozesse, die zusammenarbeiten, für die Netz-Trainer und command.</translation>
    </message>
    <message>
        <source>Memory reserved for each worker, such as 512MB or 4GiB. It is not a limit.</source>
        <translation>Reservierter Speicher je Worker, etwa 512MB oder 4GiB. Das ist keine Obergrenze.</translation>
    </message>
    <message>
        <source>Of the steps that wait, those with a higher one start first.</source>
        <translation>Von den wartenden Schritten starten die mit höherem Wert zuerst.</translation>
    </message>
    <message>
        <source>Where the step runs: local, or the name of a target.</source>
        <translation>Wo der Schritt läuft: local oder der Name eines Ziels.</translation>
    </message>
    <message>
        <source>Machines of the target that the workers are spread over.</source>
        <translation>Rechner des Ziels, auf die sich die Worker verteilen.</translation>
    </message>
    <message>
        <source>How the workers combine their gradients.</source>
        <translation>Wie die Worker ihre Gradienten zusammenführen.</translation>
    </message>
    <message>
        <source>Parameter servers or reducers, for those strategies.</source>
        <translation>Parameter- oder Reduktionsserver, für diese Strategien.</translation>
    </message>
    <message>
        <source>Parameter servers apply each worker&apos;s gradient as it comes, without waiting for the others.</source>
        <translation>Parameterserver wenden den Gradienten jedes Workers sofort an, ohne auf die anderen zu warten.</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is a %2, not a list of artifacts. For a value, write ${{ steps.%3 }}.</source>
        <translation>Die Eingabe &apos;%1&apos; ist %2, keine Liste von Artefakten. Für einen Wert schreiben Sie ${{ steps.%3 }}.</translation>
    </message>
    <message>
        <source>Connect the outputs to choose from.</source>
        <translation>Verbinden Sie die Ausgaben, unter denen gewählt wird.</translation>
    </message>
    <message>
        <source>The inputs must be of one type, not %1 and %2.</source>
        <translation>Die Eingaben müssen einen Typ haben, nicht %1 und %2.</translation>
    </message>
    <message>
        <source>In a group, that name stands for the group&apos;s own ports.</source>
        <translation>In einer Gruppe steht dieser Name für ihre eigenen Anschlüsse.</translation>
    </message>
    <message>
        <source>A ${{ is not closed with }}. For a literal one, write $${{.</source>
        <translation>Ein ${{ ist nicht mit }} geschlossen. Für ein wörtliches schreiben Sie $${{.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a placeholder: write params.NAME, inputs.PORT, outputs.PORT, steps.STEP.PORT, item, status.STEP or run.FIELD between the braces.</source>
        <translation>&apos;%1&apos; ist kein Platzhalter: Schreiben Sie params.NAME, inputs.PORT, outputs.PORT, steps.STEP.PORT, item, status.STEP oder run.FIELD in die Klammern.</translation>
    </message>
    <message>
        <source>What is wired to the group from outside.</source>
        <translation>Was von außen mit der Gruppe verbunden ist.</translation>
    </message>
    <message>
        <source>What the group passes on. A loop collects it from every iteration.</source>
        <translation>Was die Gruppe weitergibt. Eine Schleife sammelt es aus jedem Durchlauf.</translation>
    </message>
    <message>
        <source>`classes` names the codes in `labels`, which is not given.</source>
        <translation>`classes` benennt die Codes in `labels`, das nicht angegeben ist.</translation>
    </message>
    <message>
        <source>`size` is one number, or a width and a height.</source>
        <translation>`size` ist eine Zahl oder eine Breite und eine Höhe.</translation>
    </message>
    <message>
        <source>`patience` needs the input `validation`.</source>
        <translation>`patience` braucht die Eingabe `validation`.</translation>
    </message>
    <message>
        <source>`freeze` needs a `module`.</source>
        <translation>`freeze` braucht ein `module`.</translation>
    </message>
    <message>
        <source>`dropout` goes with `hidden`. Put a dropout layer in `layers` instead.</source>
        <translation>`dropout` gehört zu `hidden`. Setzen Sie stattdessen eine Dropout-Schicht in `layers`.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; works on images, so it belongs in train.images, before any dense or global_pool layer.</source>
        <translation>&apos;%1&apos; arbeitet auf Bildern und gehört daher in train.images, vor jede Schicht dense oder global_pool.</translation>
    </message>
    <message>
        <source>When not given: classification for text, booleans, two values or up to 20 recurring whole numbers, else regression.</source>
        <translation>Ohne Angabe: Klassifikation bei Text, Wahrheitswerten, zwei Werten oder bis zu 20 wiederkehrenden ganzen Zahlen, sonst Regression.</translation>
    </message>
    <message>
        <source>Whether each class weighs the same in the loss, however rare it is.</source>
        <translation>Ob jede Klasse im Verlust gleich viel wiegt, so selten sie auch ist.</translation>
    </message>
    <message>
        <source>How much a row of a class counts, as in {yes: 3}. Others count 1.</source>
        <translation>Wie viel eine Zeile einer Klasse zählt, etwa {yes: 3}. Andere zählen 1.</translation>
    </message>
    <message>
        <source>Columns not to learn from.</source>
        <translation>Spalten, aus denen nicht gelernt wird.</translation>
    </message>
    <message>
        <source>Columns whose numbers are codes rather than quantities.</source>
        <translation>Spalten, deren Zahlen Codes statt Mengen sind.</translation>
    </message>
    <message>
        <source>How many of a column&apos;s commonest values get an input of their own.</source>
        <translation>Wie viele der häufigsten Werte einer Spalte eine eigene Eingabe erhalten.</translation>
    </message>
    <message>
        <source>Passes over the training rows. With validation rows, the best epoch&apos;s weights are kept.</source>
        <translation>Durchgänge über die Trainingszeilen. Mit Validierungszeilen bleiben die Gewichte der besten Epoche.</translation>
    </message>
    <message>
        <source>Rows in a step, over all workers together.</source>
        <translation>Zeilen pro Schritt, über alle Worker zusammen.</translation>
    </message>
    <message>
        <source>The optimiser&apos;s step size.</source>
        <translation>Die Schrittweite des Optimierers.</translation>
    </message>
    <message>
        <source>When not given, 0.01 for adamw and 0 for sgd.</source>
        <translation>Ohne Angabe 0.01 für adamw und 0 für sgd.</translation>
    </message>
    <message>
        <source>Stops after this many epochs without a better validation loss.</source>
        <translation>Stoppt nach so vielen Epochen ohne besseren Validierungsverlust.</translation>
    </message>
    <message>
        <source>How gradients change the weights.</source>
        <translation>Wie Gradienten die Gewichte ändern.</translation>
    </message>
    <message>
        <source>For sgd.</source>
        <translation>Für sgd.</translation>
    </message>
    <message>
        <source>Whether and how the learning rate falls to 0 over the training.</source>
        <translation>Ob und wie die Lernrate im Training auf 0 fällt.</translation>
    </message>
    <message>
        <source>Steps in which the learning rate first rises from 0.</source>
        <translation>Schritte, in denen die Lernrate zunächst von 0 ansteigt.</translation>
    </message>
    <message>
        <source>Ends after this many steps, even within an epoch.</source>
        <translation>Endet nach so vielen Schritten, auch mitten in einer Epoche.</translation>
    </message>
    <message>
        <source>Scales a step&apos;s gradients down to this norm if theirs is greater.</source>
        <translation>Skaliert die Gradienten eines Schritts auf diese Norm herunter, wenn ihre größer ist.</translation>
    </message>
    <message>
        <source>Splits each worker&apos;s part of a batch into this many passes, which need less memory.</source>
        <translation>Teilt den Batch-Anteil jedes Workers in so viele Durchgänge, die weniger Speicher brauchen.</translation>
    </message>
    <message>
        <source>On a GPU, first finds and reports the largest batch that fits.</source>
        <translation>Ermittelt und meldet auf einer GPU zuerst den größten Batch, der passt.</translation>
    </message>
    <message>
        <source>A TorchScript file to fine-tune. Any `layers` follow it.</source>
        <translation>Eine TorchScript-Datei zum Nachtrainieren. Etwaige `layers` folgen darauf.</translation>
    </message>
    <message>
        <source>The module&apos;s parameters or submodules that stay as they are.</source>
        <translation>Die Parameter oder Untermodule des Moduls, die unverändert bleiben.</translation>
    </message>
    <message>
        <source>The time between checkpoints.</source>
        <translation>Die Zeit zwischen Checkpoints.</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>The same seed gives the same model.</source>
        <translation>Derselbe Seed ergibt dasselbe Modell.</translation>
    </message>
    <message>
        <source>Reads a folder for each class, or IDX files, into a table of file, label and image.</source>
        <translation>Liest einen Ordner je Klasse oder IDX-Dateien in eine Tabelle aus Datei, Label und Bild.</translation>
    </message>
    <message>
        <source>The folder, or the IDX file of images, unless the input `file` is connected.</source>
        <translation>Der Ordner oder die IDX-Datei der Bilder, sofern die Eingabe `file` nicht verbunden ist.</translation>
    </message>
    <message>
        <source>IDX: the file of labels.</source>
        <translation>IDX: die Datei der Labels.</translation>
    </message>
    <message>
        <source>IDX: names for the labels 0, 1 and so on.</source>
        <translation>IDX: Namen für die Labels 0, 1 und so weiter.</translation>
    </message>
    <message>
        <source>Stretches every image to this side, or this width and height.</source>
        <translation>Streckt jedes Bild auf diese Kantenlänge oder diese Breite und Höhe.</translation>
    </message>
    <message>
        <source>False makes the images grey. When not given, colour if any file is.</source>
        <translation>False macht die Bilder grau. Ohne Angabe farbig, wenn eine Datei es ist.</translation>
    </message>
    <message>
        <source>Trains a neural network on a table, for classification or regression.</source>
        <translation>Trainiert ein neuronales Netz auf einer Tabelle, zur Klassifikation oder Regression.</translation>
    </message>
    <message>
        <source>The column to predict.</source>
        <translation>Die vorherzusagende Spalte.</translation>
    </message>
    <message>
        <source>The width of each hidden layer.</source>
        <translation>Die Breite jeder verdeckten Schicht.</translation>
    </message>
    <message>
        <source>The share of hidden units dropped in each step.</source>
        <translation>Der Anteil verdeckter Einheiten, der in jedem Schritt ausfällt.</translation>
    </message>
    <message>
        <source>In place of `hidden`: layers such as dense 64, batch_norm, relu and dropout 0.1.</source>
        <translation>Anstelle von `hidden`: Schichten wie dense 64, batch_norm, relu und dropout 0.1.</translation>
    </message>
    <message>
        <source>Trains convolutional or residual layers on images, or fine-tunes a module.</source>
        <translation>Trainiert Faltungs- oder Residualschichten auf Bildern oder trainiert ein Modul nach.</translation>
    </message>
    <message>
        <source>The column with the images.</source>
        <translation>Die Spalte mit den Bildern.</translation>
    </message>
    <message>
        <source>Layers such as conv 32, residual 64 stride=2, batch_norm, relu, max_pool, dropout 0.25 and dense 128. When not given, two convolutions and a dense layer.</source>
        <translation>Schichten wie conv 32, residual 64 stride=2, batch_norm, relu, max_pool, dropout 0.25 und dense 128. Ohne Angabe zwei Faltungen und eine dichte Schicht.</translation>
    </message>
    <message>
        <source>Whether training mirrors half of the images, left to right.</source>
        <translation>Ob das Training die Hälfte der Bilder waagerecht spiegelt.</translation>
    </message>
    <message>
        <source>Training moves each image by up to this many pixels each way.</source>
        <translation>Das Training verschiebt jedes Bild um bis zu so viele Pixel in jede Richtung.</translation>
    </message>
    <message>
        <source>Trains boosted trees on a table with XGBoost, for classification or regression.</source>
        <translation>Trainiert Boosting-Bäume mit XGBoost auf einer Tabelle, zur Klassifikation oder Regression.</translation>
    </message>
    <message>
        <source>Rounds of boosting. With validation rows, those up to the best are kept.</source>
        <translation>Boosting-Runden. Mit Validierungszeilen bleiben die bis zur besten.</translation>
    </message>
    <message>
        <source>Of a tree.</source>
        <translation>Eines Baums.</translation>
    </message>
    <message>
        <source>What each tree&apos;s correction is multiplied by.</source>
        <translation>Womit die Korrektur jedes Baums multipliziert wird.</translation>
    </message>
    <message>
        <source>Stops after this many rounds without a better validation loss.</source>
        <translation>Stoppt nach so vielen Runden ohne besseren Validierungsverlust.</translation>
    </message>
    <message>
        <source>The share of the rows that each tree sees.</source>
        <translation>Der Anteil der Zeilen, den jeder Baum sieht.</translation>
    </message>
    <message>
        <source>The share of the inputs that each tree sees.</source>
        <translation>Der Anteil der Eingaben, den jeder Baum sieht.</translation>
    </message>
    <message>
        <source>The least sum of second derivatives in a leaf.</source>
        <translation>Die kleinste Summe zweiter Ableitungen in einem Blatt.</translation>
    </message>
    <message>
        <source>The penalty on the squares of the leaves&apos; values.</source>
        <translation>Die Strafe auf die Quadrate der Blattwerte.</translation>
    </message>
    <message>
        <source>These steps cannot run without Podman or Docker, because their programs are inside their images: %1.</source>
        <translation>Diese Schritte laufen nicht ohne Podman oder Docker, weil ihre Programme in ihren Images liegen: %1.</translation>
    </message>
    <message>
        <source>The %1 goes from %2 to %3, so it cannot be &apos;%4&apos;.</source>
        <translation>Das Feld %1 reicht von %2 bis %3 und kann daher nicht &apos;%4&apos; sein.</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; should look like 5, 1-5, 1,3,5, * or */5.</source>
        <translation>Das Feld %1, &apos;%2&apos;, sollte wie 5, 1-5, 1,3,5, * oder */5 aussehen.</translation>
    </message>
    <message>
        <source>The step in the %1 &apos;%2&apos; must be from 1 to %3.</source>
        <translation>Die Schrittweite im Feld %1, &apos;%2&apos;, muss zwischen 1 und %3 liegen.</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; runs backwards. Write it as two ranges with a comma.</source>
        <translation>Das Feld %1, &apos;%2&apos;, läuft rückwärts. Schreiben Sie zwei Bereiche mit Komma.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a schedule.</source>
        <translation>&apos;%1&apos; ist kein Zeitplan.</translation>
    </message>
    <message>
        <source>A cron expression has five fields: minute, hour, day of the month, month and day of the week, as in &apos;30 6 * * mon-fri&apos;. This one has %1.</source>
        <translation>Ein Cron-Ausdruck hat fünf Felder: Minute, Stunde, Tag des Monats, Monat und Wochentag, etwa &apos;30 6 * * mon-fri&apos;. Dieser hat %1.</translation>
    </message>
    <message>
        <source>minute</source>
        <translation>Minute</translation>
    </message>
    <message>
        <source>hour</source>
        <translation>Stunde</translation>
    </message>
    <message>
        <source>day of the month</source>
        <translation>Tag des Monats</translation>
    </message>
    <message>
        <source>month</source>
        <translation>Monat</translation>
    </message>
    <message>
        <source>day of the week</source>
        <translation>Wochentag</translation>
    </message>
    <message>
        <source>&apos;%1&apos; never comes: those months have no such day.</source>
        <translation>&apos;%1&apos; tritt nie ein: Diese Monate haben keinen solchen Tag.</translation>
    </message>
    <message>
        <source>The schedule has no further time.</source>
        <translation>Der Zeitplan hat keinen weiteren Termin.</translation>
    </message>
    <message>
        <source>`%1` is needed. %2</source>
        <translation>`%1` ist nötig. %2</translation>
    </message>
    <message>
        <source>`%1` is a number from 0 to 1000000, not &apos;%2&apos;.</source>
        <translation>`%1` ist eine Zahl von 0 bis 1000000, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>A trigger of the kind %1 has no `%2`.</source>
        <translation>Ein Auslöser der Art %1 hat kein `%2`.</translation>
    </message>
    <message>
        <source>The trigger was made by a newer version of Trainyard.</source>
        <translation>Der Auslöser stammt von einer neueren Version von Trainyard.</translation>
    </message>
    <message>
        <source>Give the whole path of the pipeline&apos;s file.</source>
        <translation>Geben Sie den vollständigen Pfad der Pipeline-Datei an.</translation>
    </message>
    <message>
        <source>The schedule has two time zones: %1 and %2.</source>
        <translation>Der Zeitplan hat zwei Zeitzonen: %1 und %2.</translation>
    </message>
    <message>
        <source>A schedule needs a time zone. This machine&apos;s is %1.</source>
        <translation>Ein Zeitplan braucht eine Zeitzone. Die dieses Rechners ist %1.</translation>
    </message>
    <message>
        <source>On a schedule</source>
        <translation>Nach Zeitplan</translation>
    </message>
    <message>
        <source>Cron expression</source>
        <translation>Cron-Ausdruck</translation>
    </message>
    <message>
        <source>Minute, hour, day of the month, month and day of the week, as in 30 6 * * mon-fri.</source>
        <translation>Minute, Stunde, Tag des Monats, Monat und Wochentag, etwa 30 6 * * mon-fri.</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>Zeitzone</translation>
    </message>
    <message>
        <source>UTC or a place, such as Europe/Berlin.</source>
        <translation>UTC oder ein Ort, etwa Europe/Berlin.</translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation>Verpasste Termine</translation>
    </message>
    <message>
        <source>After the machine was off or asleep: run the latest time, all of them (up to 100), or none.</source>
        <translation>Nachdem der Rechner aus war oder schlief: den letzten Termin ausführen, alle (bis zu 100) oder keinen.</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>A pattern is for a file&apos;s name, so it cannot have a &apos;/&apos;.</source>
        <translation>Ein Muster gilt für den Dateinamen und darf daher kein &apos;/&apos; enthalten.</translation>
    </message>
    <message>
        <source>When a file arrives</source>
        <translation>Wenn eine Datei eintrifft</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Each new file in it starts one run.</source>
        <translation>Jede neue Datei darin startet einen Lauf.</translation>
    </message>
    <message>
        <source>File names</source>
        <translation>Dateinamen</translation>
    </message>
    <message>
        <source>A pattern such as *.csv.</source>
        <translation>Ein Muster wie *.csv.</translation>
    </message>
    <message>
        <source>Quiet seconds</source>
        <translation>Ruhesekunden</translation>
    </message>
    <message>
        <source>How long a file that is written in place must stay unchanged. One that is renamed in counts at once.</source>
        <translation>So lange muss eine dort geschriebene Datei unverändert bleiben. Eine hineinverschobene zählt sofort.</translation>
    </message>
    <message>
        <source>Loop limit</source>
        <translation>Schleifengrenze</translation>
    </message>
    <message>
        <source>Pause when files have appeared during this many of its own runs in a row; 0 for never.</source>
        <translation>Pausiert, wenn in so vielen eigenen Läufen nacheinander Dateien erschienen sind; 0 für nie.</translation>
    </message>
    <message>
        <source>Existing files</source>
        <translation>Vorhandene Dateien</translation>
    </message>
    <message>
        <source>Also run for the files that are there already.</source>
        <translation>Auch für die schon vorhandenen Dateien ausführen.</translation>
    </message>
    <message>
        <source>A new file %1/%2</source>
        <translation>Eine neue Datei %1/%2</translation>
    </message>
    <message>
        <source>When an object arrives in a bucket</source>
        <translation>Wenn ein Objekt in einem Bucket eintrifft</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>Bucket</translation>
    </message>
    <message>
        <source>s3://BUCKET/PREFIX or gs://BUCKET/PREFIX. Each new or changed object below it starts one run.</source>
        <translation>s3://BUCKET/PREFIX oder gs://BUCKET/PREFIX. Jedes neue oder geänderte Objekt darunter startet einen Lauf.</translation>
    </message>
    <message>
        <source>Object names</source>
        <translation>Objektnamen</translation>
    </message>
    <message>
        <source>Seconds between looks</source>
        <translation>Sekunden zwischen Abfragen</translation>
    </message>
    <message>
        <source>Each look lists the whole prefix.</source>
        <translation>Jede Abfrage listet das ganze Präfix auf.</translation>
    </message>
    <message>
        <source>A new object %1/%2</source>
        <translation>Ein neues Objekt %1/%2</translation>
    </message>
    <message>
        <source>When a pipeline succeeds</source>
        <translation>Wenn eine Pipeline gelingt</translation>
    </message>
    <message>
        <source>After pipeline</source>
        <translation>Nach Pipeline</translation>
    </message>
    <message>
        <source>The other pipeline&apos;s name, or the path of its file.</source>
        <translation>Der Name der anderen Pipeline oder der Pfad ihrer Datei.</translation>
    </message>
    <message>
        <source>A success of %1</source>
        <translation>Ein Erfolg von %1</translation>
    </message>
    <message>
        <source>Write the alias as MODEL@ALIAS, such as churn@champion.</source>
        <translation>Schreiben Sie den Alias als MODELL@ALIAS, etwa churn@champion.</translation>
    </message>
    <message>
        <source>When an alias moves</source>
        <translation>Wenn ein Alias wechselt</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>Alias</translation>
    </message>
    <message>
        <source>MODEL@ALIAS, such as churn@champion.</source>
        <translation>MODELL@ALIAS, etwa churn@champion.</translation>
    </message>
    <message>
        <source>A move of %1</source>
        <translation>Ein Wechsel von %1</translation>
    </message>
    <message>
        <source>When an endpoint&apos;s requests drift</source>
        <translation>Wenn die Anfragen eines Endpunkts driften</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>Each alert of skew or drift at it starts one run.</source>
        <translation>Jede Warnung vor Schiefe oder Drift dort startet einen Lauf.</translation>
    </message>
    <message>
        <source>An alert at %1</source>
        <translation>Eine Warnung bei %1</translation>
    </message>
    <message>
        <source>When a webhook is called</source>
        <translation>Wenn ein Webhook aufgerufen wird</translation>
    </message>
    <message>
        <source>A call of its webhook</source>
        <translation>Ein Aufruf seines Webhooks</translation>
    </message>
    <message>
        <source>There is no kind of trigger &apos;%1&apos;.</source>
        <translation>Eine Auslöserart &apos;%1&apos; gibt es nicht.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be the name of a flag. Use letters, digits, &apos;_&apos;, &apos;-&apos; and &apos;.&apos;, without the leading dashes.</source>
        <translation>&apos;%1&apos; kann kein Name eines Flags sein. Verwenden Sie Buchstaben, Ziffern, &apos;_&apos;, &apos;-&apos; und &apos;.&apos;, ohne die führenden Striche.</translation>
    </message>
    <message>
        <source>`%1` cannot be tuned: all trials must solve one problem, from the same files.</source>
        <translation>`%1` lässt sich nicht optimieren: Alle Versuche müssen dieselbe Aufgabe mit denselben Dateien lösen.</translation>
    </message>
    <message>
        <source>`%1` needs a range, as in {min: 1, max: 9}, or a list of values.</source>
        <translation>`%1` braucht einen Bereich wie {min: 1, max: 9} oder eine Liste von Werten.</translation>
    </message>
    <message>
        <source>`%1` is of the type %2, which has no &apos;%3&apos;.</source>
        <translation>`%1` ist vom Typ %2, der kein &apos;%3&apos; hat.</translation>
    </message>
    <message>
        <source>`%1` needs `min` and `max`, or `values`.</source>
        <translation>`%1` braucht `min` und `max` oder `values`.</translation>
    </message>
    <message>
        <source>`%1` must lie between -1e15 and 1e15.</source>
        <translation>`%1` muss zwischen -1e15 und 1e15 liegen.</translation>
    </message>
    <message>
        <source>`%1` is %2, so it cannot take this range. Give it `values`.</source>
        <translation>`%1` ist %2 und kann diesen Bereich nicht annehmen. Geben Sie `values` an.</translation>
    </message>
    <message>
        <source>The `min` of `%1` must be less than its `max`.</source>
        <translation>Das `min` von `%1` muss kleiner als sein `max` sein.</translation>
    </message>
    <message>
        <source>On a log scale, the `min` of `%1` must be more than 0.</source>
        <translation>Auf einer Log-Skala muss das `min` von `%1` größer als 0 sein.</translation>
    </message>
    <message>
        <source>One of the values of `%1` is empty.</source>
        <translation>Einer der Werte von `%1` ist leer.</translation>
    </message>
    <message>
        <source>`%1` needs a list of 1 to %2 `values`.</source>
        <translation>`%1` braucht eine Liste mit 1 bis %2 `values`.</translation>
    </message>
    <message>
        <source>`%1` has the value %2 twice.</source>
        <translation>`%1` hat den Wert %2 zweimal.</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step takes %1.</source>
        <translation>Die Optimierung darf die Testzeilen nicht sehen, aber dieser Schritt nimmt %1.</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but %1 reaches this step through &apos;%2&apos;.</source>
        <translation>Die Optimierung darf die Testzeilen nicht sehen, aber %1 erreicht diesen Schritt über &apos;%2&apos;.</translation>
    </message>
    <message>
        <source> Judge the trials by validation rows.</source>
        <translation> Beurteilen Sie die Versuche an Validierungszeilen.</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step depends on all of %1, which includes the rows of %2.test. Use %2.train and %2.validation.</source>
        <translation>Die Optimierung darf die Testzeilen nicht sehen, aber dieser Schritt hängt von ganz %1 ab, samt den Zeilen von %2.test. Nutzen Sie %2.train und %2.validation.</translation>
    </message>
    <message>
        <source>Whether lower or higher is better.</source>
        <translation>Ob niedriger oder höher besser ist.</translation>
    </message>
    <message>
        <source>The name under which the program reports what trials are judged by.</source>
        <translation>Der Name, unter dem das Programm meldet, woran Versuche gemessen werden.</translation>
    </message>
    <message>
        <source>Which of a trial&apos;s reports is its result.</source>
        <translation>Welche Meldung eines Versuchs sein Ergebnis ist.</translation>
    </message>
    <message>
        <source>What the trials are judged by.</source>
        <translation>Woran die Versuche gemessen werden.</translation>
    </message>
    <message>
        <source>When not given, it follows from the metric.</source>
        <translation>Ohne Angabe folgt es aus der Metrik.</translation>
    </message>
    <message>
        <source>tpe is Bayesian: it learns from the trials so far.</source>
        <translation>tpe ist bayessch: Es lernt aus den bisherigen Versuchen.</translation>
    </message>
    <message>
        <source>When not given, 20, or the whole of a grid.</source>
        <translation>Ohne Angabe 20 oder das ganze Gitter.</translation>
    </message>
    <message>
        <source>Trials at a time, as far as the queue has room.</source>
        <translation>Gleichzeitige Versuche, soweit die Warteschlange Platz hat.</translation>
    </message>
    <message>
        <source>median stops a trial that is behind most of the finished ones.</source>
        <translation>median stoppt einen Versuch, der hinter den meisten beendeten liegt.</translation>
    </message>
    <message>
        <source>Reports before a trial may be stopped. When not given, a fifth of the usual number.</source>
        <translation>Meldungen, bevor ein Versuch gestoppt werden darf. Ohne Angabe ein Fünftel der üblichen Zahl.</translation>
    </message>
    <message>
        <source>With more failed trials, the step fails. When not given, half of them.</source>
        <translation>Bei mehr fehlgeschlagenen Versuchen scheitert der Schritt. Ohne Angabe die Hälfte.</translation>
    </message>
    <message>
        <source>Of the search.</source>
        <translation>Der Suche.</translation>
    </message>
    <message>
        <source>`hidden` has no effect beside `layers` or a `module`.</source>
        <translation>`hidden` wirkt neben `layers` oder einem `module` nicht.</translation>
    </message>
    <message>
        <source>`tune` needs a `space` of 1 to %1 parameters, as in learning_rate: {min: 0.001, max: 0.1}.</source>
        <translation>`tune` braucht einen `space` mit 1 bis %1 Parametern, etwa learning_rate: {min: 0.001, max: 0.1}.</translation>
    </message>
    <message>
        <source>In a grid, the range of `%1` needs a number of `points`.</source>
        <translation>In einem Gitter braucht der Bereich von `%1` eine Zahl von `points`.</translation>
    </message>
    <message>
        <source>The grid has %1 combinations, which is more than %2 trials. Make it smaller, or use another search.</source>
        <translation>Das Gitter hat %1 Kombinationen, also mehr als %2 Versuche. Verkleinern Sie es oder nutzen Sie eine andere Suche.</translation>
    </message>
    <message>
        <source>Only a training step or a command can be tuned.</source>
        <translation>Nur ein Trainingsschritt oder ein Befehl lässt sich optimieren.</translation>
    </message>
    <message>
        <source>baseOutputDirectory is not used: what goes into AIP_MODEL_DIR is the output `model`.</source>
        <translation>baseOutputDirectory wird nicht verwendet: Was in AIP_MODEL_DIR landet, ist die Ausgabe `model`.</translation>
    </message>
    <message>
        <source>`%1` must be a list, not %2.</source>
        <translation>`%1` muss eine Liste sein, nicht %2.</translation>
    </message>
    <message>
        <source>`workerPoolSpecs` must be a list of one to four pools: the primary, workers, servers and evaluators.</source>
        <translation>`workerPoolSpecs` muss eine Liste von ein bis vier Pools sein: Primary, Worker, Server und Evaluatoren.</translation>
    </message>
    <message>
        <source>The first pool is the primary, and must have exactly one replica.</source>
        <translation>Der erste Pool ist der Primary und muss genau ein Replikat haben.</translation>
    </message>
    <message>
        <source>The Reduction Server pool is left out: the workers all-reduce among themselves.</source>
        <translation>Der Reduction-Server-Pool entfällt: Die Worker führen das All-Reduce untereinander aus.</translation>
    </message>
    <message>
        <source>nfsMounts are not mounted.</source>
        <translation>nfsMounts werden nicht eingehängt.</translation>
    </message>
    <message>
        <source>A pool needs either a containerSpec or a pythonPackageSpec.</source>
        <translation>Ein Pool braucht entweder eine containerSpec oder eine pythonPackageSpec.</translation>
    </message>
    <message>
        <source>TPUs cannot be used here.</source>
        <translation>TPUs sind hier nicht nutzbar.</translation>
    </message>
    <message>
        <source>Images are not run here, so the image&apos;s entry point is unknown. Give it as `command`, such as [python3, train.py].</source>
        <translation>Images werden hier nicht ausgeführt, daher ist ihr Einstiegspunkt unbekannt. Geben Sie ihn als `command` an, etwa [python3, train.py].</translation>
    </message>
    <message>
        <source>A pythonPackageSpec needs a pythonModule, such as trainer.task.</source>
        <translation>Eine pythonPackageSpec braucht ein pythonModule, etwa trainer.task.</translation>
    </message>
    <message>
        <source>packageUris are not installed: the source of %1 must lie beside the job file.</source>
        <translation>packageUris werden nicht installiert: Der Quelltext von %1 muss neben der Job-Datei liegen.</translation>
    </message>
    <message>
        <source>The image %1 is not used: the job runs with this machine&apos;s programs, in a copy of the job file&apos;s folder.</source>
        <translation>Das Image %1 wird nicht verwendet: Der Job läuft mit den Programmen dieses Rechners, in einer Kopie des Ordners der Job-Datei.</translation>
    </message>
    <message>
        <source>No bucket is mounted or signed in to for %1.</source>
        <translation>Für %1 ist kein Bucket eingehängt oder angemeldet.</translation>
    </message>
    <message>
        <source>A wire joins an output to an input.</source>
        <translation>Eine Verbindung führt von einer Ausgabe zu einer Eingabe.</translation>
    </message>
    <message>
        <source>A step cannot feed itself.</source>
        <translation>Ein Schritt kann sich nicht selbst speisen.</translation>
    </message>
    <message>
        <source>That would make a cycle: %1 already feeds %2.</source>
        <translation>Das ergäbe einen Kreis: %1 speist bereits %2.</translation>
    </message>
    <message>
        <source>Wrong type: this input takes %1, but %2 gives %3.</source>
        <translation>Falscher Typ: Diese Eingabe nimmt %1, aber %2 liefert %3.</translation>
    </message>
    <message>
        <source>It is not a YAML map.</source>
        <translation>Es ist keine YAML-Zuordnung.</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>Zeile %1: %2</translation>
    </message>
    <message>
        <source>Mend the file&apos;s text first. %1</source>
        <translation>Korrigieren Sie zuerst den Text der Datei. %1</translation>
    </message>
    <message>
        <source>That change would break the file. %1</source>
        <translation>Diese Änderung würde die Datei beschädigen. %1</translation>
    </message>
    <message>
        <source>This is a Vertex AI job file, which can only be edited as text.</source>
        <translation>Dies ist eine Job-Datei von Vertex AI, die sich nur als Text bearbeiten lässt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; comes from a YAML merge. Rename it in the file&apos;s text.</source>
        <translation>&apos;%1&apos; stammt aus einem YAML-Merge. Benennen Sie es im Text der Datei um.</translation>
    </message>
    <message>
        <source>The file must be UTF-8 text, but this line is not (%1).</source>
        <translation>Die Datei muss UTF-8-Text sein, aber diese Zeile ist es nicht (%1).</translation>
    </message>
    <message>
        <source>This is not valid YAML: %1.</source>
        <translation>Das ist kein gültiges YAML: %1.</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML needs spaces.</source>
        <translation>Diese Zeile ist mit einem Tabulator eingerückt. YAML braucht Leerzeichen.</translation>
    </message>
    <message>
        <source> Line %1 has a no-break space, which YAML does not take for a space.</source>
        <translation> Zeile %1 hat ein geschütztes Leerzeichen, das YAML nicht als Leerzeichen nimmt.</translation>
    </message>
    <message>
        <source> Inside [ ] or { }, put quotes around ${{ }}.</source>
        <translation> Setzen Sie ${{ }} innerhalb von [ ] oder { } in Anführungszeichen.</translation>
    </message>
    <message>
        <source> The part that it belongs to starts on line %1.</source>
        <translation> Der zugehörige Teil beginnt in Zeile %1.</translation>
    </message>
    <message>
        <source>Values may be nested %1 levels deep at most.</source>
        <translation>Werte dürfen höchstens %1 Ebenen tief verschachtelt sein.</translation>
    </message>
    <message>
        <source>Text must not hold a zero byte.</source>
        <translation>Text darf kein Nullbyte enthalten.</translation>
    </message>
    <message>
        <source>A key must be plain text. A parameter is written ${{ params.NAME }}.</source>
        <translation>Ein Schlüssel muss einfacher Text sein. Ein Parameter wird ${{ params.NAME }} geschrieben.</translation>
    </message>
    <message>
        <source>Duplicate key &apos;%1&apos;; it is first given on line %2.</source>
        <translation>Doppelter Schlüssel &apos;%1&apos;; zuerst steht er in Zeile %2.</translation>
    </message>
    <message>
        <source>Only maps can be merged with &lt;&lt;.</source>
        <translation>Nur Zuordnungen lassen sich mit &lt;&lt; zusammenführen.</translation>
    </message>
    <message>
        <source>There is no anchor &apos;&amp;%1&apos; above. If this is text, put quotes around it.</source>
        <translation>Weiter oben gibt es keinen Anker &apos;&amp;%1&apos;. Falls dies Text ist, setzen Sie ihn in Anführungszeichen.</translation>
    </message>
    <message>
        <source>With its aliases expanded, the file has more than %1 values.</source>
        <translation>Mit aufgelösten Aliassen hat die Datei mehr als %1 Werte.</translation>
    </message>
    <message>
        <source>A pipeline file holds one YAML document; another starts here.</source>
        <translation>Eine Pipeline-Datei enthält ein YAML-Dokument; hier beginnt ein weiteres.</translation>
    </message>
    <message>
        <source>A pipeline file may have %1 MB at most.</source>
        <translation>Eine Pipeline-Datei darf höchstens %1 MB groß sein.</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>Vorbereitung</translation>
    </message>
    <message>
        <source>A line for a bash login shell on each node, before a step starts, such as: . venv/bin/activate</source>
        <translation>Eine Zeile für eine Bash-Login-Shell auf jedem Knoten, bevor ein Schritt startet, etwa: . venv/bin/activate</translation>
    </message>
    <message>
        <source>Programs</source>
        <translation>Programme</translation>
    </message>
    <message>
        <source>A folder on the nodes with Trainyard&apos;s agent and workers. Without it, this machine&apos;s are sent</source>
        <translation>Ein Ordner auf den Knoten mit Trainyards Agent und Workern. Ohne ihn werden die dieses Rechners gesendet</translation>
    </message>
    <message>
        <source>Interface</source>
        <translation>Schnittstelle</translation>
    </message>
    <message>
        <source>The network interface between nodes, such as ib0. Without it, one that all are on</source>
        <translation>Die Netzwerkschnittstelle zwischen den Knoten, etwa ib0. Ohne sie eine, an der alle hängen</translation>
    </message>
    <message>
        <source>There is no kind of target &apos;%1&apos;.</source>
        <translation>Eine Zielart &apos;%1&apos; gibt es nicht.</translation>
    </message>
    <message>
        <source>A target&apos;s `settings` must be an object.</source>
        <translation>Die `settings` eines Ziels müssen ein Objekt sein.</translation>
    </message>
    <message>
        <source>A target of the kind %1 needs `%2`.</source>
        <translation>Ein Ziel der Art %1 braucht `%2`.</translation>
    </message>
    <message>
        <source>A target of the kind %1 has no setting `%2`.</source>
        <translation>Ein Ziel der Art %1 hat keine Einstellung `%2`.</translation>
    </message>
    <message>
        <source>The engine keeps stopping; see %1.</source>
        <translation>Die Engine endet immer wieder; siehe %1.</translation>
    </message>
    <message>
        <source>The engine on %1 is of version %2, and this is %3.</source>
        <translation>Die Engine auf %1 hat die Version %2, und dies ist %3.</translation>
    </message>
    <message>
        <source>The engine is of another version (%1, not %2). It is busy, and is replaced once it is idle.</source>
        <translation>Die Engine hat eine andere Version (%1, nicht %2). Sie ist beschäftigt und wird ersetzt, sobald sie frei ist.</translation>
    </message>
    <message>
        <source>The engine was of another version (%1, not %2), and is being replaced.</source>
        <translation>Die Engine hatte eine andere Version (%1, nicht %2) und wird ersetzt.</translation>
    </message>
    <message>
        <source>No engine could be reached for the workspace %1. %2</source>
        <translation>Für den Arbeitsbereich %1 war keine Engine erreichbar. %2</translation>
    </message>
    <message>
        <source>Its disk is full. Free a megabyte there, and `trainyard gc` can free more.</source>
        <translation>Ihr Datenträger ist voll. Geben Sie dort ein Megabyte frei; danach kann `trainyard gc` mehr freigeben.</translation>
    </message>
    <message>
        <source>One holds the workspace but does not answer; see %1.</source>
        <translation>Eine belegt den Arbeitsbereich, antwortet aber nicht; siehe %1.</translation>
    </message>
    <message>
        <source>The engine (process %1) does not stop.</source>
        <translation>Die Engine (Prozess %1) endet nicht.</translation>
    </message>
    <message>
        <source>Cannot reach the engine on %1: %2</source>
        <translation>Die Engine auf %1 ist nicht erreichbar: %2</translation>
    </message>
    <message>
        <source>%1 is damaged, or was written by a newer Trainyard. Connect again.</source>
        <translation>%1 ist beschädigt oder stammt von einem neueren Trainyard. Verbinden Sie sich erneut.</translation>
    </message>
    <message>
        <source>%1 holds no file.</source>
        <translation>%1 enthält keine Datei.</translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file in it.</source>
        <translation>%1 ist ein Ordner. Nennen Sie eine Datei darin.</translation>
    </message>
    <message>
        <source>Cannot write %1: its folder does not exist.</source>
        <translation>%1 lässt sich nicht schreiben: Der Ordner existiert nicht.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a date. Write it as 2031-03-28, &apos;2031-03-28 14:05&apos; or 2031-03-28T14:05:30Z.</source>
        <translation>&apos;%1&apos; ist kein Datum. Schreiben Sie es als 2031-03-28, &apos;2031-03-28 14:05&apos; oder 2031-03-28T14:05:30Z.</translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file.</source>
        <translation>%1 ist ein Ordner. Nennen Sie eine Datei.</translation>
    </message>
    <message>
        <source>The report could not be drawn. %1</source>
        <translation>Der Bericht ließ sich nicht zeichnen. %1</translation>
    </message>
    <message>
        <source>has not run before</source>
        <translation>ist noch nie gelaufen</translation>
    </message>
    <message>
        <source>its last result was not cached</source>
        <translation>das letzte Ergebnis ist nicht im Cache</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 GPU</translation>
    </message>
    <message>
        <source>it does not answer</source>
        <translation>es antwortet nicht</translation>
    </message>
    <message>
        <source>all of its steps were skipped</source>
        <translation>alle Schritte darin wurden übersprungen</translation>
    </message>
    <message>
        <source>the run was cancelled</source>
        <translation>der Lauf wurde abgebrochen</translation>
    </message>
    <message>
        <source>none of its steps has to run</source>
        <translation>kein Schritt darin muss laufen</translation>
    </message>
    <message>
        <source>passes on the input that is made</source>
        <translation>gibt die erzeugte Eingabe weiter</translation>
    </message>
    <message>
        <source>waiting for the driver to list the GPUs</source>
        <translation>wartet, bis der Treiber die GPUs nennt</translation>
    </message>
    <message>
        <source>waiting for 1 CPU, in use by other steps</source>
        <translation>wartet auf 1 CPU, die andere Schritte belegen</translation>
    </message>
    <message>
        <source>waiting behind a step that has a higher priority or came first</source>
        <translation>wartet hinter einem Schritt, der Vorrang hat oder früher kam</translation>
    </message>
    <message>
        <source>waiting in Kubernetes</source>
        <translation>wartet in Kubernetes</translation>
    </message>
    <message>
        <source>Kubernetes would accept a job</source>
        <translation>Kubernetes würde einen Job annehmen</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>Kontext</translation>
    </message>
    <message>
        <source>A context of the kubeconfig, or: current</source>
        <translation>Ein Kontext der kubeconfig, oder: current</translation>
    </message>
    <message>
        <source>Kubeconfig</source>
        <translation>Kubeconfig</translation>
    </message>
    <message>
        <source>A file to use in place of ~/.kube/config</source>
        <translation>Eine Datei anstelle von ~/.kube/config</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>Namespace</translation>
    </message>
    <message>
        <source>By default, the context&apos;s</source>
        <translation>Vorgabe: der des Kontexts</translation>
    </message>
    <message>
        <source>In place of a bucket: where this machine sees the volume of `claim`</source>
        <translation>Anstelle eines Buckets: wo dieser Rechner das Volume von `claim` sieht</translation>
    </message>
    <message>
        <source>Claim</source>
        <translation>Claim</translation>
    </message>
    <message>
        <source>The volume claim through which pods see `folder`</source>
        <translation>Der Volume-Claim, über den Pods `folder` sehen</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>Image</translation>
    </message>
    <message>
        <source>For steps that name none; by default debian:12-slim</source>
        <translation>Für Schritte ohne eigenes; Vorgabe: debian:12-slim</translation>
    </message>
    <message>
        <source>Image with rclone</source>
        <translation>Image mit rclone</translation>
    </message>
    <message>
        <source>Pods copy rclone out of it, to reach the bucket</source>
        <translation>Pods kopieren rclone daraus, um den Bucket zu erreichen</translation>
    </message>
    <message>
        <source>Service account</source>
        <translation>Dienstkonto</translation>
    </message>
    <message>
        <source>The pods&apos; service account</source>
        <translation>Das Dienstkonto der Pods</translation>
    </message>
    <message>
        <source>Variables from</source>
        <translation>Variablen aus</translation>
    </message>
    <message>
        <source>Kubernetes Secrets whose entries become variables, such as the bucket&apos;s keys</source>
        <translation>Kubernetes-Secrets, deren Einträge zu Variablen werden, etwa die Schlüssel des Buckets</translation>
    </message>
    <message>
        <source>Node selectors</source>
        <translation>Knotenselektoren</translation>
    </message>
    <message>
        <source>As LABEL=VALUE</source>
        <translation>Als LABEL=WERT</translation>
    </message>
    <message>
        <source>Tolerations</source>
        <translation>Tolerierungen</translation>
    </message>
    <message>
        <source>Taints to accept, such as those of spot nodes, as KEY[=VALUE][:EFFECT]</source>
        <translation>Zu akzeptierende Taints, etwa die von Spot-Knoten, als KEY[=VALUE][:EFFECT]</translation>
    </message>
    <message>
        <source>Volumes</source>
        <translation>Volumes</translation>
    </message>
    <message>
        <source>Further claims to mount, as CLAIM:/PATH</source>
        <translation>Weitere einzuhängende Claims, als CLAIM:/PFAD</translation>
    </message>
    <message>
        <source>TPUs</source>
        <translation>TPUs</translation>
    </message>
    <message>
        <source>TPU chips for each pod</source>
        <translation>TPU-Chips je Pod</translation>
    </message>
    <message>
        <source>Kubernetes</source>
        <translation>Kubernetes</translation>
    </message>
    <message>
        <source>waiting in Ray</source>
        <translation>wartet in Ray</translation>
    </message>
    <message>
        <source>was stopped in Ray</source>
        <translation>wurde in Ray gestoppt</translation>
    </message>
    <message>
        <source>lost a node of Ray</source>
        <translation>hat einen Knoten von Ray verloren</translation>
    </message>
    <message>
        <source>Ray asks for a token. Give it as the secret RAY_AUTH_TOKEN.</source>
        <translation>Ray verlangt ein Token. Geben Sie es als Geheimnis RAY_AUTH_TOKEN an.</translation>
    </message>
    <message>
        <source>In place of a bucket: a folder that this machine and all nodes share</source>
        <translation>Anstelle eines Buckets: ein Ordner, den dieser Rechner und alle Knoten teilen</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Ray&apos;s dashboard, such as http://head:8265</source>
        <translation>Rays Dashboard, etwa http://head:8265</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>Ressourcen</translation>
    </message>
    <message>
        <source>Further resources for each node, as NAME=AMOUNT</source>
        <translation>Weitere Ressourcen je Knoten, als NAME=MENGE</translation>
    </message>
    <message>
        <source>Ray</source>
        <translation>Ray</translation>
    </message>
    <message>
        <source>Slurm would accept a job</source>
        <translation>Slurm würde einen Job annehmen</translation>
    </message>
    <message>
        <source>Login node</source>
        <translation>Login-Knoten</translation>
    </message>
    <message>
        <source>The host that has sbatch, as ssh knows it, or: local</source>
        <translation>Der Host mit sbatch, wie ssh ihn kennt, oder: local</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Slurm&apos;s partition</source>
        <translation>Slurms Partition</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>The account to charge</source>
        <translation>Das zu belastende Konto</translation>
    </message>
    <message>
        <source>Quality of service</source>
        <translation>Dienstgüte</translation>
    </message>
    <message>
        <source>Slurm&apos;s QOS</source>
        <translation>Slurms QOS</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>For each job, such as 12h. A step&apos;s shorter timeout replaces it</source>
        <translation>Je Job, etwa 12h. Ein kürzeres timeout eines Schritts ersetzt es</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU-Typ</translation>
    </message>
    <message>
        <source>The type of GPU to ask for, such as a100</source>
        <translation>Der anzufordernde GPU-Typ, etwa a100</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>Weitere Optionen</translation>
    </message>
    <message>
        <source>Further options for sbatch, such as --constraint=nvlink</source>
        <translation>Weitere Optionen für sbatch, etwa --constraint=nvlink</translation>
    </message>
    <message>
        <source>A folder that all nodes share; by default ~/.cache/trainyard/depot</source>
        <translation>Ein Ordner, den alle Knoten teilen; Vorgabe: ~/.cache/trainyard/depot</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
    <message>
        <source>A target of the kind ssh needs a host.</source>
        <translation>Ein Ziel der Art ssh braucht einen Host.</translation>
    </message>
    <message>
        <source>Where each host keeps inputs and jobs; by default ~/.cache/trainyard/depot</source>
        <translation>Wo jeder Host Eingaben und Jobs ablegt; Vorgabe: ~/.cache/trainyard/depot</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>Hosts</translation>
    </message>
    <message>
        <source>One or more hosts, as ssh knows them: gpu-box or me@10.0.0.7</source>
        <translation>Ein oder mehrere Hosts, wie ssh sie kennt: gpu-box oder me@10.0.0.7</translation>
    </message>
    <message>
        <source>SSH hosts</source>
        <translation>SSH-Hosts</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>keine GPU</translation>
    </message>
    <message>
        <source>succeeds</source>
        <translation>gelingt</translation>
    </message>
    <message>
        <source>s3://BUCKET/PREFIX or gs://BUCKET/PREFIX, through which files reach the nodes</source>
        <translation>s3://BUCKET/PREFIX oder gs://BUCKET/PREFIX, worüber Dateien die Knoten erreichen</translation>
    </message>
    <message>
        <source>Files reach the nodes through a `bucket` or through a shared `folder`. Give one of the two.</source>
        <translation>Dateien erreichen die Knoten über einen `bucket` oder einen geteilten `folder`. Geben Sie eines von beiden an.</translation>
    </message>
    <message>
        <source>this machine</source>
        <translation>dieser Rechner</translation>
    </message>
    <message>
        <source>SSH configuration</source>
        <translation>SSH-Konfiguration</translation>
    </message>
    <message>
        <source>A file to use in place of ~/.ssh/config</source>
        <translation>Eine Datei anstelle von ~/.ssh/config</translation>
    </message>
    <message>
        <source>The engine is suspended. Let it go on with: kill -CONT %1</source>
        <translation>Die Engine ist angehalten. Setzen Sie sie fort mit: kill -CONT %1</translation>
    </message>
    <message>
        <source>The engine does not answer. Running steps go on if you end it with: kill -9 %1</source>
        <translation>Die Engine antwortet nicht. Laufende Schritte laufen weiter, wenn Sie sie beenden mit: kill -9 %1</translation>
    </message>
    <message>
        <source>Waiting for the engine (process %1) to answer.</source>
        <translation>Warten auf die Antwort der Engine (Prozess %1).</translation>
    </message>
    <message>
        <source>variable %1</source>
        <translation>Variable %1</translation>
    </message>
    <message>
        <source>the name of input %1</source>
        <translation>der Name der Eingabe %1</translation>
    </message>
    <message>
        <source> (positive class &apos;%1&apos;)</source>
        <translation> (positive Klasse &apos;%1&apos;)</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is not UTF-8 text.</source>
        <translation>Das Argument &apos;%1&apos; ist kein UTF-8-Text.</translation>
    </message>
    <message>
        <source>To be sent, unless it is there already: %1 files of code (%2), and %3 other files (%4)%5.
Virtual environments, .git, .env and keys stay here.</source>
        <translation>Gesendet wird, sofern noch nicht dort: %1 Codedateien (%2) und %3 weitere Dateien (%4)%5.
Virtuelle Umgebungen, .git, .env und Schlüssel bleiben hier.</translation>
    </message>
    <message>
        <source>Of the launchers, only torchrun can start its workers on several machines.</source>
        <translation>Von den Startprogrammen kann nur torchrun seine Worker auf mehreren Rechnern starten.</translation>
    </message>
    <message>
        <source>%1 has no parameter server.</source>
        <translation>%1 hat keinen Parameterserver.</translation>
    </message>
    <message>
        <source>`workers` is %1, but %2 is told to start %3. Leave its %4 out.</source>
        <translation>`workers` ist %1, aber %2 soll %3 starten. Lassen Sie dessen %4 weg.</translation>
    </message>
    <message>
        <source>Of two classes, the positive one. By default a word such as yes, true or 1, or else the rarer one.</source>
        <translation>Von zwei Klassen die positive. Standard ist ein Wort wie yes, true oder 1, sonst die seltenere.</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files of code. Run the command from its project&apos;s own folder.</source>
        <translation>%1 enthält mehr als %2 Codedateien. Starten Sie den Befehl im Ordner seines Projekts.</translation>
    </message>
    <message>
        <source>Reads CSV, TSV, Excel, Parquet, JSON or SQLite into a table.</source>
        <translation>Liest CSV, TSV, Excel, Parquet, JSON oder SQLite in eine Tabelle.</translation>
    </message>
    <message>
        <source>The earliest year that two digits stand for, such as 1925.</source>
        <translation>Das früheste Jahr, für das zwei Ziffern stehen, etwa 1925.</translation>
    </message>
    <message>
        <source>One character, or the word tab or spaces. Found from the content when not given.</source>
        <translation>Ein Zeichen oder das Wort tab oder spaces. Ohne Angabe wird es am Inhalt erkannt.</translation>
    </message>
    <message>
        <source>JSON that is one object: whether its keys name columns, name rows (index), or it is one row (records).</source>
        <translation>JSON aus einem Objekt: ob seine Schlüssel Spalten (columns) oder Zeilen (index) benennen oder es eine Zeile ist (records).</translation>
    </message>
    <message>
        <source>The positive one of two classes. When not given, a word such as yes, true or 1, or else the rarer one.</source>
        <translation>Die positive von zwei Klassen. Ohne Angabe ein Wort wie yes, true oder 1, sonst die seltenere.</translation>
    </message>
    <message>
        <source>The columns to learn from. When not given, all but the target, identifiers, free text and copies of the target.</source>
        <translation>Die Spalten, aus denen gelernt wird. Ohne Angabe alle außer dem Ziel, Kennungen, Freitext und Kopien des Ziels.</translation>
    </message>
    <message>
        <source>How many bits of 16-bit PNG files are in use. Found from the brightest pixel when not given.</source>
        <translation>Wie viele Bits von 16-Bit-PNG-Dateien genutzt werden. Ohne Angabe ergibt es sich aus dem hellsten Pixel.</translation>
    </message>
    <message>
        <source>Whether the table holds decoded pixels rather than naming the files. When not given, it does if that takes little room, or if your own code takes the table.</source>
        <translation>Ob die Tabelle dekodierte Pixel enthält, statt die Dateien zu nennen. Ohne Angabe tut sie das, wenn es wenig Platz braucht oder Ihr eigener Code die Tabelle erhält.</translation>
    </message>
    <message>
        <source>The command line holds a credential, which a shared engine would store. Give it to a pipeline&apos;s step as one of its `secrets`.</source>
        <translation>Die Befehlszeile enthält Zugangsdaten, die eine gemeinsame Engine speichern würde. Geben Sie sie dem Schritt einer Pipeline unter `secrets`.</translation>
    </message>
    <message>
        <source>The command held a credential, which was not stored. Set %1 to it, and retry.</source>
        <translation>Der Befehl enthielt Zugangsdaten, die nicht gespeichert wurden. Setzen Sie %1 darauf und wiederholen Sie den Lauf.</translation>
    </message>
    <message>
        <source>Version %1 is to become %2 after its rollout</source>
        <translation>Version %1 soll nach ihrem Rollout %2 werden</translation>
    </message>
    <message>
        <source>Version %1 withdrawn and blocked</source>
        <translation>Version %1 zurückgezogen und gesperrt</translation>
    </message>
    <message>
        <source>Version %1 allowed again</source>
        <translation>Version %1 wieder zugelassen</translation>
    </message>
    <message>
        <source>Whether the rules promote a candidate, or a person does. By default auto for a step, and manual otherwise.</source>
        <translation>Ob die Regeln einen Kandidaten befördern oder ein Mensch. Standard: auto für einen Schritt, sonst manual.</translation>
    </message>
    <message>
        <source>The fewest requests that a candidate must have had.</source>
        <translation>So viele Anfragen muss ein Kandidat mindestens gehabt haben.</translation>
    </message>
    <message>
        <source>Where no labels arrive, a sound candidate is promoted after this long.</source>
        <translation>Kommen keine Labels, wird ein fehlerfreier Kandidat nach dieser Zeit befördert.</translation>
    </message>
    <message>
        <source>The longest that a rollout waits for requests and labels.</source>
        <translation>So lange wartet ein Rollout höchstens auf Anfragen und Labels.</translation>
    </message>
    <message>
        <source>A candidate is withdrawn if it is often this many times slower than the champion&apos;s p95.</source>
        <translation>Ein Kandidat wird zurückgezogen, wenn er oft um diesen Faktor langsamer ist als das p95 des Champions.</translation>
    </message>
    <message>
        <source>What the labels judge it on. By default as in a gate.</source>
        <translation>Woran die Labels ihn messen. Standard: wie in einem Gate.</translation>
    </message>
    <message>
        <source>It is promoted once it is no worse by more than this: by default 0.01, or 1% of an error.</source>
        <translation>Er wird befördert, sobald er um höchstens so viel schlechter ist: standardmäßig 0,01 oder 1 % eines Fehlers.</translation>
    </message>
    <message>
        <source>The confidence of the interval, over all looks together.</source>
        <translation>Das Konfidenzniveau des Intervalls, über alle Prüfungen zusammen.</translation>
    </message>
    <message>
        <source>Also count the rows that a model was trained on, where the same rows recur in real use.</source>
        <translation>Auch Zeilen zählen, auf denen ein Modell trainiert wurde, wenn dieselben Zeilen im Einsatz wiederkehren.</translation>
    </message>
    <message>
        <source>`%1` is for a rollout. Set `percent` below 100, or `shadow`.</source>
        <translation>`%1` gilt für einen Rollout. Setzen Sie `percent` unter 100, oder `shadow`.</translation>
    </message>
    <message>
        <source>Its share of the traffic. Below 100 it is a rollout, and its aliases move when that ends well.</source>
        <translation>Ihr Anteil am Verkehr. Unter 100 ist es ein Rollout, und ihre Aliase wechseln, wenn er gut endet.</translation>
    </message>
    <message>
        <source>A rollout in which it only gets copies of the requests.</source>
        <translation>Ein Rollout, in dem sie nur Kopien der Anfragen erhält.</translation>
    </message>
    <message>
        <source> Default: %1.</source>
        <translation> Standard: %1.</translation>
    </message>
    <message>
        <source>Reads an endpoint&apos;s labelled requests as a table to train on.</source>
        <translation>Liest die Anfragen eines Endpunkts samt Labels als Tabelle zum Trainieren.</translation>
    </message>
    <message>
        <source>Add each request&apos;s id, time and answer.</source>
        <translation>ID, Zeit und Antwort jeder Anfrage hinzufügen.</translation>
    </message>
    <message>
        <source>`gap` needs `time`, the column that it is measured in.</source>
        <translation>`gap` braucht `time`, die Spalte, in der es gemessen wird.</translation>
    </message>
    <message>
        <source>The file to read, or a folder of such files, unless the input `file` is connected. Text may be gzipped.</source>
        <translation>Die zu lesende Datei oder ein Ordner solcher Dateien, sofern der Eingang `file` nicht verbunden ist. Text darf gzip-komprimiert sein.</translation>
    </message>
    <message>
        <source>What a folder&apos;s unreadable files do. By default they are set aside, unless they are most.</source>
        <translation>Was mit unlesbaren Dateien eines Ordners geschieht. Standard: Sie werden beiseitegelegt, außer sie sind die Mehrheit.</translation>
    </message>
    <message>
        <source>Keeps rows that agree in these columns in one part. By default a column such as customer_id whose values repeat; [] for none.</source>
        <translation>Hält Zeilen, die in diesen Spalten übereinstimmen, in einem Teil. Standard: eine Spalte wie customer_id, deren Werte sich wiederholen; [] für keine.</translation>
    </message>
    <message>
        <source>Trains on the earliest rows and tests on the latest. With `group` or `key`, the parts share no entity either.</source>
        <translation>Trainiert auf den frühesten Zeilen und testet auf den spätesten. Mit `group` oder `key` teilen die Teile auch keine Entität.</translation>
    </message>
    <message>
        <source>With `time`, leaves out the rows this close before the next part: days, or the unit of a column of numbers.</source>
        <translation>Lässt mit `time` die Zeilen so kurz vor dem nächsten Teil aus: in Tagen oder in der Einheit einer Zahlenspalte.</translation>
    </message>
    <message>
        <source>The engine watches the folder, so set this up on the engine&apos;s machine.</source>
        <translation>Die Engine überwacht den Ordner; richten Sie dies also auf ihrem Rechner ein.</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 ist kein Ordner.</translation>
    </message>
    <message>
        <source>Name the column to predict.</source>
        <translation>Nennen Sie die vorherzusagende Spalte.</translation>
    </message>
    <message>
        <source>The pipeline&apos;s file cannot be inside the folder of data.</source>
        <translation>Die Pipeline-Datei darf nicht im Datenordner liegen.</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 existiert bereits.</translation>
    </message>
    <message>
        <source>There is a trigger named &apos;%1&apos; already.</source>
        <translation>Es gibt bereits einen Auslöser namens „%1“.</translation>
    </message>
    <message>
        <source>Name the folder where the files arrive.</source>
        <translation>Nennen Sie den Ordner, in dem die Dateien eintreffen.</translation>
    </message>
    <message>
        <source>`%1` must be a size such as 512MB or 4GiB, not &apos;%2&apos;.</source>
        <translation>`%1` muss eine Größe wie 512MB oder 4GiB sein, nicht „%2“.</translation>
    </message>
    <message>
        <source>%1 runs on the engine&apos;s machine only.</source>
        <translation>%1 läuft nur auf dem Rechner der Engine.</translation>
    </message>
    <message>
        <source>%1 uses one GPU.</source>
        <translation>%1 nutzt eine GPU.</translation>
    </message>
    <message>
        <source>Take only this much of a GPU, such as 4GB, for all replicas together.</source>
        <translation>Nur so viel einer GPU nehmen, etwa 4GB, für alle Replikate zusammen.</translation>
    </message>
    <message>
        <source>It uses the run&apos;s shared folder, which is on the engine&apos;s machine, so it cannot run on a target.</source>
        <translation>Er nutzt den gemeinsamen Ordner des Laufs, der auf dem Rechner der Engine liegt, und kann daher nicht auf einem Ziel laufen.</translation>
    </message>
    <message>
        <source>For a folder: removes the other objects below the prefix, rather than refusing it.</source>
        <translation>Bei einem Ordner: entfernt die anderen Objekte unter dem Präfix, statt es abzulehnen.</translation>
    </message>
    <message>
        <source>The memory that each worker needs of its GPU, such as 8GB. Steps that give it share a card.</source>
        <translation>Der Speicher, den jeder Worker von seiner GPU braucht, etwa 8GB. Schritte mit dieser Angabe teilen sich eine Karte.</translation>
    </message>
    <message>
        <source>Whether labels such as yes and YES are one class, which is named as it first appears.</source>
        <translation>Ob Labels wie yes und YES eine Klasse sind, die so heißt wie bei ihrem ersten Auftreten.</translation>
    </message>
    <message>
        <source>Of products and convolutions in training. The weights stay 32-bit. On a card that is slow at bfloat16, that means float16.</source>
        <translation>Von Produkten und Faltungen im Training. Die Gewichte bleiben 32-Bit. Auf einer Karte, die bei bfloat16 langsam ist, bedeutet dies float16.</translation>
    </message>
    <message>
        <source>On a GPU, gives the same model each time, without TF32 and at some cost in speed.</source>
        <translation>Liefert auf einer GPU jedes Mal dasselbe Modell, ohne TF32 und etwas langsamer.</translation>
    </message>
    <message>
        <source>Keep files for</source>
        <translation>Dateien behalten für</translation>
    </message>
    <message>
        <source>Inputs and programs that no job has needed for this long are removed; by default 14d</source>
        <translation>Eingaben und Programme, die so lange kein Job gebraucht hat, werden entfernt; Standard: 14d</translation>
    </message>
    <message>
        <source>Run as</source>
        <translation>Ausführen als</translation>
    </message>
    <message>
        <source>UID[:GID] for the pods, or `image` for its own user; by default the engine&apos;s user</source>
        <translation>UID[:GID] für die Pods oder `image` für dessen Benutzer; Standard: der Benutzer der Engine</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>Festplatte</translation>
    </message>
    <message>
        <source>Room that each pod requests for what a step writes; by default 4GiB</source>
        <translation>Platz, den jeder Pod für die Ausgaben eines Schritts anfordert; Standard: 4GiB</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Labels</translation>
    </message>
    <message>
        <source>For the jobs and their pods, such as a queue&apos;s, as NAME=VALUE</source>
        <translation>Für die Jobs und ihre Pods, etwa das einer Warteschlange, als NAME=WERT</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>Annotationen</translation>
    </message>
    <message>
        <source>For the pods, as NAME=VALUE</source>
        <translation>Für die Pods, als NAME=WERT</translation>
    </message>
    <message>
        <source>Give the address of Ray&apos;s dashboard, as http://HOST:8265 or https://HOST.</source>
        <translation>Geben Sie die Adresse von Rays Dashboard an, als http://HOST:8265 oder https://HOST.</translation>
    </message>
    <message>
        <source>There is no curl on the engine&apos;s PATH.</source>
        <translation>Im PATH der Engine gibt es kein curl.</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>Geduld</translation>
    </message>
    <message>
        <source>How long a job may hold a part of its nodes, or be too large for the cluster; by default 10m</source>
        <translation>Wie lange ein Job einen Teil seiner Knoten halten oder für den Cluster zu groß sein darf; Standard: 10m</translation>
    </message>
    <message>
        <source>it was stopped early last time</source>
        <translation>wurde beim letzten Mal vorzeitig angehalten</translation>
    </message>
    <message>
        <source>it was forked from a checkpoint last time</source>
        <translation>wurde beim letzten Mal von einem Checkpoint abgezweigt</translation>
    </message>
    <message>
        <source>it is forked from a checkpoint</source>
        <translation>wird von einem Checkpoint abgezweigt</translation>
    </message>
    <message>
        <source>A board is written as .html or .pdf, which %1 is not.</source>
        <translation>Ein Board wird als .html oder .pdf geschrieben, und %1 ist keines von beiden.</translation>
    </message>
    <message>
        <source>stopped early, with the best so far</source>
        <translation>vorzeitig angehalten, mit dem bisher Besten</translation>
    </message>
    <message>
        <source>It was stopped early, so its result is not that of the whole training, and is not cached.</source>
        <translation>Der Schritt wurde vorzeitig angehalten. Sein Ergebnis ist daher nicht das des ganzen Trainings und kommt nicht in den Cache.</translation>
    </message>
    <message>
        <source>Add a replica of a language model when this share of the replicas&apos; token cache is in use.</source>
        <translation>Ein Replikat eines Sprachmodells hinzufügen, wenn dieser Anteil des Token-Caches der Replikate belegt ist.</translation>
    </message>
    <message>
        <source>The precision of a language model&apos;s weights, unless it is a GGUF file already.</source>
        <translation>Die Genauigkeit der Gewichte eines Sprachmodells, sofern es nicht schon eine GGUF-Datei ist.</translation>
    </message>
    <message>
        <source>The most tokens of a language model&apos;s prompt and answer together.</source>
        <translation>Die Höchstzahl der Token für Prompt und Antwort eines Sprachmodells zusammen.</translation>
    </message>
    <message>
        <source>Take a GPU from the queue, for a built-in network, a language model or your own server.</source>
        <translation>Eine GPU aus der Warteschlange nehmen, für ein eingebautes Netz, ein Sprachmodell oder einen eigenen Server.</translation>
    </message>
    <message>
        <source>Requests at once for each replica of a language model or your own server.</source>
        <translation>Gleichzeitige Anfragen je Replikat eines Sprachmodells oder Ihres eigenen Servers.</translation>
    </message>
    <message>
        <source>The answer broke off.</source>
        <translation>Die Antwort ist abgebrochen.</translation>
    </message>
    <message>
        <source>the revision of %1</source>
        <translation>die Revision von %1</translation>
    </message>
    <message>
        <source>package %1</source>
        <translation>Paket %1</translation>
    </message>
    <message>
        <source>the requirements changed</source>
        <translation>die Paketliste hat sich geändert</translation>
    </message>
    <message>
        <source>%1 always uses all-reduce.</source>
        <translation>%1 verwendet immer all-reduce.</translation>
    </message>
    <message>
        <source>The most rows that a replica scores at once.</source>
        <translation>Die meisten Zeilen, die eine Replik auf einmal bewertet.</translation>
    </message>
    <message>
        <source>The column with the true values, for a model that does not name it. By default the one column that fits.</source>
        <translation>Die Spalte mit den wahren Werten, für ein Modell, das sie nicht nennt. Standardmäßig die eine Spalte, die passt.</translation>
    </message>
    <message>
        <source>Of two classes, the positive one. By default as in training.</source>
        <translation>Von zwei Klassen die positive. Standardmäßig wie im Training.</translation>
    </message>
    <message>
        <source>Evaluates a table of predictions from any framework, as model.evaluate does a model.</source>
        <translation>Wertet eine Tabelle mit Vorhersagen aus einem beliebigen Framework aus, wie model.evaluate ein Modell.</translation>
    </message>
    <message>
        <source>An alias such as churn@champion, which the model must be better than by more than chance. Such a gate always runs. For a fine-tuned language model, also base.</source>
        <translation>Ein Alias wie churn@champion, den das Modell um mehr als Zufall übertreffen muss. Ein solches Gate läuft immer. Für ein feinabgestimmtes Sprachmodell auch base.</translation>
    </message>
    <message>
        <source>What to beat it on. By default roc_auc for two classes, accuracy for more, rmse for a quantity, and loss for a language model.</source>
        <translation>Worin es übertroffen werden soll. Standardmäßig roc_auc bei zwei Klassen, accuracy bei mehr, rmse bei einer Größe und loss bei einem Sprachmodell.</translation>
    </message>
    <message>
        <source>Scores a table of any size with a model.</source>
        <translation>Bewertet eine Tabelle beliebiger Größe mit einem Modell.</translation>
    </message>
    <message>
        <source>The model to start from: its name on Hugging Face, or a folder.</source>
        <translation>Das Ausgangsmodell: sein Name auf Hugging Face oder ein Ordner.</translation>
    </message>
    <message>
        <source>Longer rows are cut at this many tokens.</source>
        <translation>Längere Zeilen werden nach so vielen Tokens abgeschnitten.</translation>
    </message>
    <message>
        <source>When not given, it follows from the model.</source>
        <translation>Ohne Angabe ergibt sie sich aus dem Modell.</translation>
    </message>
    <message>
        <source>The model&apos;s branch, tag or commit on Hugging Face. Default: main.</source>
        <translation>Branch, Tag oder Commit des Modells auf Hugging Face. Standard: main.</translation>
    </message>
    <message>
        <source>AdamW&apos;s, for all weights but biases and norms.</source>
        <translation>Der von AdamW, für alle Gewichte außer Bias und Normierungen.</translation>
    </message>
    <message>
        <source>Steps in which the learning rate first rises from 0. When not given, a sixteenth of all.</source>
        <translation>Schritte, in denen die Lernrate zuerst von 0 ansteigt. Ohne Angabe ein Sechzehntel aller Schritte.</translation>
    </message>
    <message>
        <source>auto is bfloat16 on the GPUs that are fast at it, else float32.</source>
        <translation>auto ist bfloat16 auf den GPUs, die damit schnell sind, sonst float32.</translation>
    </message>
    <message>
        <source>Whether several workers each hold only a part of the model (FSDP). With auto, they do if the whole would not fit.</source>
        <translation>Ob mehrere Worker je nur einen Teil des Modells halten (FSDP). Mit auto tun sie das, wenn das ganze nicht passt.</translation>
    </message>
    <message>
        <source>Fine-tunes a pretrained model to predict a class or a number from text.</source>
        <translation>Stimmt ein vortrainiertes Modell darauf ab, aus Text eine Klasse oder eine Zahl vorherzusagen.</translation>
    </message>
    <message>
        <source>The column or columns to read. When not given, the one with the longest text.</source>
        <translation>Die zu lesenden Spalten. Ohne Angabe die mit dem längsten Text.</translation>
    </message>
    <message>
        <source>Fine-tunes a pretrained model to predict a class or a number from images.</source>
        <translation>Stimmt ein vortrainiertes Modell darauf ab, aus Bildern eine Klasse oder eine Zahl vorherzusagen.</translation>
    </message>
    <message>
        <source>The side to which images are stretched for the model. When not given, the model&apos;s own.</source>
        <translation>Die Seitenlänge, auf die Bilder für das Modell gestreckt werden. Ohne Angabe die des Modells.</translation>
    </message>
    <message>
        <source>Fine-tunes a language model on prompts with answers, or on chats.</source>
        <translation>Stimmt ein Sprachmodell auf Prompts mit Antworten oder auf Chats ab.</translation>
    </message>
    <message>
        <source>The column with the answers, or with whole chats. When not given, one with a name such as messages, response or answer.</source>
        <translation>Die Spalte mit den Antworten oder mit ganzen Chats. Ohne Angabe eine mit einem Namen wie messages, response oder answer.</translation>
    </message>
    <message>
        <source>The columns that make the prompt. When not given, those with names such as instruction and input, or else the one with the longest text.</source>
        <translation>Die Spalten, die den Prompt bilden. Ohne Angabe die mit Namen wie instruction und input, sonst die mit dem längsten Text.</translation>
    </message>
    <message>
        <source>lora learns a small adapter, and full changes all weights.</source>
        <translation>lora lernt einen kleinen Adapter, und full ändert alle Gewichte.</translation>
    </message>
    <message>
        <source>A higher rank makes a larger adapter, which can learn more.</source>
        <translation>Ein höherer Rang ergibt einen größeren Adapter, der mehr lernen kann.</translation>
    </message>
    <message>
        <source>An `image` brings its own packages. Give it or `requirements`.</source>
        <translation>Ein `image` bringt eigene Pakete mit. Geben Sie entweder das oder `requirements` an.</translation>
    </message>
    <message>
        <source>`requirements` is a list of packages or one file, and not both.</source>
        <translation>`requirements` ist eine Liste von Paketen oder eine Datei, nicht beides.</translation>
    </message>
    <message>
        <source>It is a Google Cloud component (%1), which calls a service that is not here. Write a component of your own in its place.</source>
        <translation>Das ist eine Google-Cloud-Komponente (%1), die einen Dienst aufruft, den es hier nicht gibt. Schreiben Sie an ihrer Stelle eine eigene Komponente.</translation>
    </message>
    <message>
        <source>It is a Google Cloud component (%1). Start the pipeline as a PipelineJob under `trainyard vertex`.</source>
        <translation>Das ist eine Google-Cloud-Komponente (%1). Starten Sie die Pipeline als PipelineJob unter `trainyard vertex`.</translation>
    </message>
    <message>
        <source>an SQL expression</source>
        <translation>ein SQL-Ausdruck</translation>
    </message>
    <message>
        <source>a map from column to an SQL expression</source>
        <translation>eine Zuordnung von Spalte zu SQL-Ausdruck</translation>
    </message>
    <message>
        <source>a map from column to text</source>
        <translation>eine Zuordnung von Spalte zu Text</translation>
    </message>
    <message>
        <source>&apos;%1&apos; above %2</source>
        <translation>„%1“ oberhalb von %2</translation>
    </message>
    <message>
        <source>Version %1 predicts %2</source>
        <translation>Version %1 sagt %2 vorher</translation>
    </message>
    <message>
        <source>Version %1 has no threshold any more</source>
        <translation>Version %1 hat keine Schwelle mehr</translation>
    </message>
    <message>
        <source>Registers the model that a Vertex AI training job has left in a bucket.</source>
        <translation>Registriert das Modell, das ein Trainingsjob von Vertex AI in einem Bucket hinterlassen hat.</translation>
    </message>
    <message>
        <source>The request, as the SDK sent it.</source>
        <translation>Die Anfrage, wie das SDK sie gesendet hat.</translation>
    </message>
    <message>
        <source>Carries out a Vertex AI batch prediction job.</source>
        <translation>Führt einen Batch-Vorhersagejob von Vertex AI aus.</translation>
    </message>
    <message>
        <source>Its input &apos;%1&apos; is a PipelineTaskFinalStatus, which only the task of a dsl.ExitHandler gets. Use it as one, in a pipeline.</source>
        <translation>Die Eingabe &apos;%1&apos; ist ein PipelineTaskFinalStatus, den nur die Aufgabe eines dsl.ExitHandler erhält. Verwenden Sie die Komponente als solche in einer Pipeline.</translation>
    </message>
    <message>
        <source>%1 asks for more memory than this machine has, and gets %2.</source>
        <translation>%1 verlangt mehr Speicher, als dieser Rechner hat, und erhält %2.</translation>
    </message>
    <message>
        <source>%1 asks for more GPUs than this machine has, and gets %2.</source>
        <translation>%1 verlangt mehr GPUs, als dieser Rechner hat, und erhält %2.</translation>
    </message>
    <message>
        <source>It uses %1, which only Vertex AI fills in. Give a value in its place, or start it as a PipelineJob under `trainyard vertex`.</source>
        <translation>Es verwendet %1, das nur Vertex AI ausfüllt. Geben Sie stattdessen einen Wert an, oder starten Sie es als PipelineJob unter `trainyard vertex`.</translation>
    </message>
    <message>
        <source>Of two classes, the positive one is predicted where its probability is above this.</source>
        <translation>Bei zwei Klassen wird die positive vorhergesagt, wenn ihre Wahrscheinlichkeit darüber liegt.</translation>
    </message>
    <message>
        <source>Keeps the rows that meet a condition.</source>
        <translation>Behält die Zeilen, die eine Bedingung erfüllen.</translation>
    </message>
    <message>
        <source>A condition in SQL, such as age &gt;= 18 AND plan != &apos;trial&apos;.</source>
        <translation>Eine Bedingung in SQL, etwa age &gt;= 18 AND plan != &apos;trial&apos;.</translation>
    </message>
    <message>
        <source>Drops the rows that have no value in one of these columns.</source>
        <translation>Entfernt die Zeilen, die in einer dieser Spalten keinen Wert haben.</translation>
    </message>
    <message>
        <source>Keeps only the first of rows that are equal.</source>
        <translation>Behält von gleichen Zeilen nur die erste.</translation>
    </message>
    <message>
        <source>Keeps, drops or renames columns.</source>
        <translation>Behält, entfernt oder benennt Spalten um.</translation>
    </message>
    <message>
        <source>The columns to keep, in this order. All when not given.</source>
        <translation>Die Spalten, die bleiben, in dieser Reihenfolge. Ohne Angabe alle.</translation>
    </message>
    <message>
        <source>Columns to leave out.</source>
        <translation>Spalten, die wegfallen.</translation>
    </message>
    <message>
        <source>New names, as in {cust_no: customer_id}.</source>
        <translation>Neue Namen, etwa {cust_no: customer_id}.</translation>
    </message>
    <message>
        <source>Adds or replaces columns by formulas. A model that learns from them computes them itself.</source>
        <translation>Ergänzt oder ersetzt Spalten durch Formeln. Ein Modell, das aus ihnen lernt, berechnet sie selbst.</translation>
    </message>
    <message>
        <source>An SQL expression for each, as in {price_per_area: price / area}. It may use those before it.</source>
        <translation>Je ein SQL-Ausdruck, etwa {price_per_area: price / area}. Er darf die vorigen verwenden.</translation>
    </message>
    <message>
        <source>Adds to each left row the columns of the right rows that have the same key.</source>
        <translation>Ergänzt jede linke Zeile um die Spalten der rechten Zeilen mit demselben Schlüssel.</translation>
    </message>
    <message>
        <source>The key. When not given, the one column that both tables have.</source>
        <translation>Der Schlüssel. Ohne Angabe die eine Spalte, die beide Tabellen haben.</translation>
    </message>
    <message>
        <source>The key in the right table, if it has other names there.</source>
        <translation>Der Schlüssel in der rechten Tabelle, falls er dort anders heißt.</translation>
    </message>
    <message>
        <source>Which rows without a partner are kept: the left ones, none (inner), or all (full).</source>
        <translation>Welche Zeilen ohne Partner bleiben: die linken (left), keine (inner) oder alle (full).</translation>
    </message>
    <message>
        <source>Whether text keys match whatever their letter case, the spaces around them and their leading zeros.</source>
        <translation>Ob Textschlüssel unabhängig von Groß- und Kleinschreibung, umgebenden Leerzeichen und führenden Nullen passen.</translation>
    </message>
    <message>
        <source>Makes one row of each group of rows.</source>
        <translation>Macht aus jeder Gruppe von Zeilen eine Zeile.</translation>
    </message>
    <message>
        <source>Rows that agree in these columns are a group. When not given, all rows are one.</source>
        <translation>Zeilen, die in diesen Spalten übereinstimmen, bilden eine Gruppe. Ohne Angabe bilden alle Zeilen eine.</translation>
    </message>
    <message>
        <source>An SQL expression for each new column, as in {orders: count(*), spent: sum(amount)}.</source>
        <translation>Ein SQL-Ausdruck je neuer Spalte, etwa {orders: count(*), spent: sum(amount)}.</translation>
    </message>
    <message>
        <source>Changes a table with your own Python, in which `table` is a pandas data frame.</source>
        <translation>Ändert eine Tabelle mit eigenem Python, in dem `table` ein pandas-DataFrame ist.</translation>
    </message>
    <message>
        <source>A Python file, in place of the step&apos;s `script`.</source>
        <translation>Eine Python-Datei anstelle des `script` des Schritts.</translation>
    </message>
    <message>
        <source>Values that the code gets as `params`, such as {limit: 10}.</source>
        <translation>Werte, die der Code als `params` erhält, etwa {limit: 10}.</translation>
    </message>
    <message>
        <source>Of two classes, predict the positive one above this probability.</source>
        <translation>Bei zwei Klassen oberhalb dieser Wahrscheinlichkeit die positive vorhersagen.</translation>
    </message>
    <message>
        <source>Cross-validation runs on one node.</source>
        <translation>Die Kreuzvalidierung läuft auf einem Knoten.</translation>
    </message>
    <message>
        <source>An output is a type, or {type: TYPE, path: PATH}.</source>
        <translation>Eine Ausgabe ist ein Typ oder {type: TYPE, path: PATH}.</translation>
    </message>
    <message>
        <source>An output&apos;s `path` names a file or folder inside the working folder, unlike &apos;%1&apos;.</source>
        <translation>Der `path` einer Ausgabe nennt eine Datei oder einen Ordner im Arbeitsordner, anders als &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Give the code either as `script` or as a `file`.</source>
        <translation>Geben Sie den Code entweder als `script` oder als `file` an.</translation>
    </message>
    <message>
        <source>CPUs reserved for each worker. When not given, up to 3 for each of its GPUs, and all for train.auto.</source>
        <translation>Je Worker reservierte CPUs. Ohne Angabe bis zu 3 je GPU, und alle für train.auto.</translation>
    </message>
    <message>
        <source>NVIDIA GPUs reserved for each worker. A built-in step other than train.auto takes 0 or 1. A command that leaves it out sees the GPUs that no other step holds.</source>
        <translation>Je Worker reservierte NVIDIA-GPUs. Ein eingebauter Schritt außer train.auto nimmt 0 oder 1. Ein Befehl ohne diese Angabe sieht die GPUs, die kein anderer Schritt hält.</translation>
    </message>
    <message>
        <source>`%1` says how to make the folds of a cross-validation, so it needs `folds`.</source>
        <translation>`%1` bestimmt die Folds einer Kreuzvalidierung und braucht daher `folds`.</translation>
    </message>
    <message>
        <source>Make the folds by `group` or by `time`, not both.</source>
        <translation>Bilden Sie die Folds nach `group` oder nach `time`, nicht nach beidem.</translation>
    </message>
    <message>
        <source>Cross-validates in so many folds first, which adds the output `evaluation`.</source>
        <translation>Kreuzvalidiert zuerst in so vielen Folds; das ergibt die Ausgabe `evaluation`.</translation>
    </message>
    <message>
        <source>Rows that agree in these columns stay in one fold. By default a column such as customer_id whose values repeat; [] for none.</source>
        <translation>Zeilen, die in diesen Spalten übereinstimmen, bleiben in einem Fold. Vorgabe ist eine Spalte wie customer_id, deren Werte sich wiederholen; [] für keine.</translation>
    </message>
    <message>
        <source>Each fold is a period of this column, and is predicted from the rows before it.</source>
        <translation>Jeder Fold ist ein Zeitraum dieser Spalte und wird aus den Zeilen davor vorhergesagt.</translation>
    </message>
    <message>
        <source>How many of a column&apos;s commonest values are told apart.</source>
        <translation>Wie viele der häufigsten Werte einer Spalte unterschieden werden.</translation>
    </message>
    <message>
        <source>Finds the best model for a table in the time given: an ensemble of boosted trees and networks, cross-validated.</source>
        <translation>Findet in der gegebenen Zeit das beste Modell für eine Tabelle: ein kreuzvalidiertes Ensemble aus Boosting-Bäumen und Netzen.</translation>
    </message>
    <message>
        <source>How long it may take, such as 45s or 10m.</source>
        <translation>Wie lange es dauern darf, etwa 45s oder 10m.</translation>
    </message>
    <message>
        <source>How many folds each member is trained on. When not given, as many as the time allows.</source>
        <translation>Auf wie vielen Folds jedes Mitglied trainiert wird. Ohne Angabe so viele, wie die Zeit erlaubt.</translation>
    </message>
    <message>
        <source>Of the folds and the members. The model also depends on how far they get in the time.</source>
        <translation>Für die Folds und die Mitglieder. Das Modell hängt auch davon ab, wie weit sie in der Zeit kommen.</translation>
    </message>
    <message>
        <source>`%1` is a day or a time, such as 2027-03-28 14:05, not &apos;%2&apos;.</source>
        <translation>`%1` ist ein Tag oder eine Zeit, etwa 2027-03-28 14:05, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Not before</source>
        <translation>Nicht vor</translation>
    </message>
    <message>
        <source>A day or a time, such as 2027-03-28 14:05.</source>
        <translation>Ein Tag oder eine Zeit, etwa 2027-03-28 14:05.</translation>
    </message>
    <message>
        <source>Not after</source>
        <translation>Nicht nach</translation>
    </message>
    <message>
        <source>What the trials are judged by. When not given, cv_loss with `folds`, and else validation_loss.</source>
        <translation>Wonach die Versuche beurteilt werden. Ohne Angabe cv_loss bei `folds`, sonst validation_loss.</translation>
    </message>
    <message>
        <source>train.auto makes its own choices, so it takes no `tune`.</source>
        <translation>train.auto trifft seine Wahl selbst und nimmt daher kein `tune`.</translation>
    </message>
    <message>
        <source>%1 is a score of cross-validation, so it needs `folds`.</source>
        <translation>%1 ist ein Wert der Kreuzvalidierung und braucht daher `folds`.</translation>
    </message>
    <message>
        <source>Tuning needs the input `validation`, or `folds`, to judge the trials by.</source>
        <translation>Die Optimierung braucht die Eingabe `validation` oder `folds`, um die Versuche zu beurteilen.</translation>
    </message>
    <message>
        <source>It was written by a newer version of Trainyard.</source>
        <translation>Es wurde von einer neueren Version von Trainyard geschrieben.</translation>
    </message>
    <message>
        <source>a command of its own always runs</source>
        <translation>ein eigener Befehl läuft immer</translation>
    </message>
    <message>
        <source>has no outputs, so it always runs</source>
        <translation>hat keine Ausgaben und läuft daher immer</translation>
    </message>
    <message>
        <source>always runs</source>
        <translation>läuft immer</translation>
    </message>
    <message>
        <source>caching is off for this step</source>
        <translation>der Cache ist für diesen Schritt aus</translation>
    </message>
    <message>
        <source>on a target, only an image with its @sha256 digest is cached</source>
        <translation>auf einem Ziel wird nur ein Image mit seinem @sha256-Digest im Cache gehalten</translation>
    </message>
    <message>
        <source>told to ignore the cache</source>
        <translation>soll den Cache übergehen</translation>
    </message>
    <message>
        <source>its trials are checked on their target</source>
        <translation>seine Versuche werden auf ihrem Ziel geprüft</translation>
    </message>
</context>
<context>
    <name>trainyard::TraceView</name>
    <message>
        <source>Timeline of the trace</source>
        <translation>Zeitleiste des Trace</translation>
    </message>
    <message>
        <source>%1 short events</source>
        <translation>%1 kurze Ereignisse</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialCurves</name>
    <message>
        <source>Curves</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>report</source>
        <translation>Meldung</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialHistory</name>
    <message>
        <source>Best so far</source>
        <translation>Bisher bester</translation>
    </message>
    <message>
        <source>trial</source>
        <translation>Versuch</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialTable</name>
    <message>
        <source>Trial</source>
        <translation>Versuch</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>best</source>
        <translation>bester</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Versuche</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialView</name>
    <message>
        <source>Left and Right choose a trial, and Return opens its log.</source>
        <translation>Links und Rechts wählen einen Versuch, die Eingabetaste öffnet sein Protokoll.</translation>
    </message>
    <message>
        <source>Trial %1: %2</source>
        <translation>Versuch %1: %2</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerDetail</name>
    <message>
        <source>The trigger&apos;s problem</source>
        <translation>Das Problem des Auslösers</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>Jetzt ausführen</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Bearbeiten</translation>
    </message>
    <message>
        <source>More for this trigger</source>
        <translation>Mehr zu diesem Auslöser</translation>
    </message>
    <message>
        <source>HISTORY</source>
        <translation>VERLAUF</translation>
    </message>
    <message>
        <source>Open the pipeline</source>
        <translation>Pipeline öffnen</translation>
    </message>
    <message>
        <source>Try again all that could not start</source>
        <translation>Alle, die nicht starten konnten, erneut versuchen</translation>
    </message>
    <message>
        <source>Drop all that have not started</source>
        <translation>Alle nicht gestarteten verwerfen</translation>
    </message>
    <message>
        <source>Make a new secret…</source>
        <translation>Neues Geheimnis erzeugen…</translation>
    </message>
    <message>
        <source>Callers that use the present secret will be refused.</source>
        <translation>Aufrufer mit dem jetzigen Geheimnis werden abgewiesen.</translation>
    </message>
    <message>
        <source>Make a new secret</source>
        <translation>Neues Geheimnis erzeugen</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Löschen…</translation>
    </message>
    <message>
        <source>Delete %1 and its history? Its runs stay.</source>
        <translation>%1 samt Verlauf löschen? Die Läufe bleiben.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausieren</translation>
    </message>
    <message>
        <source>One event could not start its run. The history says why.</source>
        <translation>Ein Ereignis konnte seinen Lauf nicht starten. Der Verlauf nennt den Grund.</translation>
    </message>
    <message>
        <source>%1 events could not start their runs. The history says why.</source>
        <translation>%1 Ereignisse konnten ihre Läufe nicht starten. Der Verlauf nennt den Grund.</translation>
    </message>
    <message>
        <source>%1 = the event&apos;s %2</source>
        <translation>%1 = %2 des Ereignisses</translation>
    </message>
    <message>
        <source>An event waits for the run before it</source>
        <translation>Ein Ereignis wartet auf den Lauf davor</translation>
    </message>
    <message>
        <source>An event is skipped while a run is going</source>
        <translation>Während eines Laufs wird ein Ereignis übersprungen</translation>
    </message>
    <message>
        <source>Runs go on side by side</source>
        <translation>Läufe laufen nebeneinander</translation>
    </message>
    <message>
        <source>The latest is made up for</source>
        <translation>Der letzte wird nachgeholt</translation>
    </message>
    <message>
        <source>Each is made up for, up to 100</source>
        <translation>Jeder wird nachgeholt, bis zu 100</translation>
    </message>
    <message>
        <source>They are passed over</source>
        <translation>Sie entfallen</translation>
    </message>
    <message>
        <source>Starts on</source>
        <translation>Startet bei</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>Überschneidung</translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation>Verpasste Termine</translation>
    </message>
    <message>
        <source>Next times</source>
        <translation>Nächste Termine</translation>
    </message>
    <message>
        <source>Its secret, shown only this once:  %1
Call the address with POST and the header Authorization: Bearer SECRET.</source>
        <translation>Sein Geheimnis, nur dieses eine Mal gezeigt:  %1
Rufen Sie die Adresse mit POST und dem Header Authorization: Bearer SECRET auf.</translation>
    </message>
    <message>
        <source>Copy the secret</source>
        <translation>Geheimnis kopieren</translation>
    </message>
    <message>
        <source>The file to run for</source>
        <translation>Die Datei für den Lauf</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerForm</name>
    <message>
        <source>Trigger name</source>
        <translation>Name des Auslösers</translation>
    </message>
    <message>
        <source>Pipeline file</source>
        <translation>Pipeline-Datei</translation>
    </message>
    <message>
        <source>PATH</source>
        <translation>PATH</translation>
    </message>
    <message>
        <source>Save the trigger</source>
        <translation>Auslöser speichern</translation>
    </message>
    <message>
        <source>Starts</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>While a run is going</source>
        <translation>Während eines Laufs</translation>
    </message>
    <message>
        <source>Wait for it to end</source>
        <translation>Auf sein Ende warten</translation>
    </message>
    <message>
        <source>Skip the event</source>
        <translation>Ereignis überspringen</translation>
    </message>
    <message>
        <source>Start another beside it</source>
        <translation>Einen weiteren daneben starten</translation>
    </message>
    <message>
        <source>Why it was not saved</source>
        <translation>Warum nicht gespeichert wurde</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Choose a pipeline…</source>
        <translation>Pipeline wählen…</translation>
    </message>
    <message>
        <source>Each run reads the file as it is then.</source>
        <translation>Jeder Lauf liest die Datei in ihrem dann aktuellen Stand.</translation>
    </message>
    <message>
        <source>EVENT</source>
        <translation>EREIGNIS</translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation>PARAMETER</translation>
    </message>
    <message>
        <source>RUNS</source>
        <translation>LÄUFE</translation>
    </message>
    <message>
        <source>While one is going</source>
        <translation>Während einer läuft</translation>
    </message>
    <message>
        <source>Where its steps find programs. No other variable is recorded.</source>
        <translation>Wo die Schritte Programme finden. Keine andere Variable wird gespeichert.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>%1 bearbeiten</translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation>Neuer Auslöser</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>Pipelines (*.yaml *.yml *.json)</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggersPage</name>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>Needs a look</source>
        <translation>Bitte prüfen</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Could not start</source>
        <translation>Nicht gestartet</translation>
    </message>
    <message>
        <source>Run deleted</source>
        <translation>Lauf gelöscht</translation>
    </message>
    <message>
        <source>A trigger starts a pipeline on a schedule, or when a file arrives, another pipeline succeeds,
an alias moves or a webhook is called. It also fires while this window is closed.</source>
        <translation>Ein Auslöser startet eine Pipeline nach Zeitplan oder wenn eine Datei eintrifft, eine andere Pipeline gelingt,
ein Alias wechselt oder ein Webhook aufgerufen wird. Das geht auch bei geschlossenem Fenster.</translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation>Neuer Auslöser</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Last event</source>
        <translation>Letztes Ereignis</translation>
    </message>
    <message>
        <source>All triggers</source>
        <translation>Alle Auslöser</translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation>Auslöser</translation>
    </message>
    <message>
        <source>Notices…</source>
        <translation>Meldungen…</translation>
    </message>
</context>
<context>
    <name>trainyard::TroubleBar</name>
    <message>
        <source>Sick GPUs</source>
        <translation>Auffällige GPUs</translation>
    </message>
    <message>
        <source>Show the GPUs</source>
        <translation>GPUs zeigen</translation>
    </message>
</context>
<context>
    <name>trainyard::TryForm</name>
    <message>
        <source>The request&apos;s body</source>
        <translation>Der Inhalt der Anfrage</translation>
    </message>
    <message>
        <source>The curl line</source>
        <translation>Die curl-Zeile</translation>
    </message>
    <message>
        <source>The answer</source>
        <translation>Die Antwort</translation>
    </message>
    <message>
        <source>The prediction</source>
        <translation>Die Vorhersage</translation>
    </message>
    <message>
        <source>The answer appears here. Requests from this form are not logged.</source>
        <translation>Die Antwort erscheint hier. Anfragen aus diesem Formular werden nicht protokolliert.</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>Senden</translation>
    </message>
    <message>
        <source>FROM A TERMINAL</source>
        <translation>AUS EINEM TERMINAL</translation>
    </message>
    <message>
        <source>Copy, with the token</source>
        <translation>Mit Token kopieren</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>fehlt</translation>
    </message>
    <message>
        <source>The body is not a JSON object.</source>
        <translation>Der Inhalt ist kein JSON-Objekt.</translation>
    </message>
    <message>
        <source>Status %1</source>
        <translation>Status %1</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>Answered</source>
        <translation>Beantwortet</translation>
    </message>
    <message>
        <source>Fields of the row</source>
        <translation>Felder der Zeile</translation>
    </message>
    <message>
        <source>Unusual values</source>
        <translation>Ungewöhnliche Werte</translation>
    </message>
    <message>
        <source>%1 is outside what the model saw in training, about %2 to %3.</source>
        <translation>%1 liegt außerhalb dessen, was das Modell im Training gesehen hat, etwa %2 bis %3.</translation>
    </message>
</context>
<context>
    <name>trainyard::TuneForm</name>
    <message>
        <source>Tune a parameter</source>
        <translation>Parameter optimieren</translation>
    </message>
    <message>
        <source>Name of a flag to tune</source>
        <translation>Name eines zu optimierenden Flags</translation>
    </message>
    <message>
        <source>Tune a parameter…</source>
        <translation>Parameter optimieren…</translation>
    </message>
    <message>
        <source>required</source>
        <translation>erforderlich</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>automatisch</translation>
    </message>
    <message>
        <source>Add a parameter to try many values of it. The best trial&apos;s outputs flow on.</source>
        <translation>Fügen Sie einen Parameter hinzu, um viele Werte zu probieren. Die Ausgaben des besten Versuchs fließen weiter.</translation>
    </message>
    <message>
        <source>tune %1</source>
        <translation>%1 optimieren</translation>
    </message>
</context>
<context>
    <name>trainyard::ValuesView</name>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>%1 (baseline)</source>
        <translation>%1 (Basis)</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>None differs.</source>
        <translation>Nichts weicht ab.</translation>
    </message>
    <message>
        <source>None was logged.</source>
        <translation>Nichts wurde protokolliert.</translation>
    </message>
    <message>
        <source>Last value of</source>
        <translation>Letzter Wert von</translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation>Nach Namen filtern</translation>
    </message>
    <message>
        <source>Only the parameters that differ</source>
        <translation>Nur abweichende Parameter</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionFacts</name>
    <message>
        <source>An archive of %1</source>
        <translation>Ein Archiv von %1</translation>
    </message>
    <message>
        <source>MLflow&apos;s client, in run %1</source>
        <translation>MLflows Client, in Lauf %1</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>Lauf %1</translation>
    </message>
    <message>
        <source>Input schema</source>
        <translation>Eingabeschema</translation>
    </message>
    <message>
        <source>Its folder does not say. A model.json with `inputs`, or an MLmodel file with a signature, would show here.</source>
        <translation>Der Ordner sagt dazu nichts. Eine model.json mit `inputs` oder eine MLmodel-Datei mit Signatur würde hier gezeigt.</translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation>EINGABEN</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Predicts</source>
        <translation>Sagt vorher</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Labels</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>Registriert</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Aus</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>Prüfsumme</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Known values or shape</source>
        <translation>Bekannte Werte oder Form</translation>
    </message>
    <message>
        <source>Positive class</source>
        <translation>Positive Klasse</translation>
    </message>
    <message>
        <source>%1, which %2 made in training</source>
        <translation>%1, im Training von %2 erzeugt</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Schwelle</translation>
    </message>
    <message>
        <source>Alias default</source>
        <translation>Alias default</translation>
    </message>
    <message>
        <source>The name %1 alone means this version. The first version gets this alias, and keeps it until you move it.</source>
        <translation>Der Name %1 allein meint diese Version. Die erste Version erhält diesen Alias und behält ihn, bis Sie ihn verschieben.</translation>
    </message>
    <message>
        <source>Caller supplies</source>
        <translation>Der Aufrufer liefert</translation>
    </message>
    <message>
        <source>Derives itself</source>
        <translation>Leitet selbst ab</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionList</name>
    <message>
        <source>Model versions</source>
        <translation>Modellversionen</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionModel</name>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Aliases</source>
        <translation>Aliasse</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>Registriert</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source> for “%1”</source>
        <translation> für „%1“</translation>
    </message>
    <message>
        <source>Scores compare, and sort, only among versions with the same test rows.</source>
        <translation>Werte sind nur unter Versionen mit denselben Testzeilen vergleichbar und werden so sortiert.</translation>
    </message>
    <message>
        <source>Test rows</source>
        <translation>Testzeilen</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionPanel</name>
    <message>
        <source>Show its run</source>
        <translation>Lauf zeigen</translation>
    </message>
    <message>
        <source>Its own metrics</source>
        <translation>Eigene Metriken</translation>
    </message>
    <message>
        <source>Give an alias</source>
        <translation>Alias vergeben</translation>
    </message>
    <message>
        <source>More for this version</source>
        <translation>Mehr zu dieser Version</translation>
    </message>
    <message>
        <source>Shown version</source>
        <translation>Gezeigte Version</translation>
    </message>
    <message>
        <source>Views of the version</source>
        <translation>Ansichten der Version</translation>
    </message>
    <message>
        <source>Evaluation</source>
        <translation>Auswertung</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>Herkunft</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Which evaluation</source>
        <translation>Welche Auswertung</translation>
    </message>
    <message>
        <source>About the evaluation</source>
        <translation>Über die Auswertung</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>rows %1</source>
        <translation>Zeilen %1</translation>
    </message>
    <message>
        <source>This version was registered without an evaluation or metrics.</source>
        <translation>Diese Version wurde ohne Auswertung und Metriken registriert.</translation>
    </message>
    <message>
        <source>This version has no evaluation. It was registered with these metrics.</source>
        <translation>Diese Version hat keine Auswertung. Sie wurde mit diesen Metriken registriert.</translation>
    </message>
    <message>
        <source>%1 of the %2 rows also occur in its training data, which flatters these scores.</source>
        <translation>%1 der %2 Zeilen kommen auch in ihren Trainingsdaten vor, was diese Werte schönt.</translation>
    </message>
    <message>
        <source>Cross-validated in %1 folds: each row was predicted by a model that had not seen it. The metrics are the folds&apos; mean ± standard deviation.</source>
        <translation>In %1 Folds kreuzvalidiert: Jede Zeile wurde von einem Modell vorhergesagt, das sie nicht gesehen hatte. Die Metriken sind Mittelwert ± Standardabweichung der Folds.</translation>
    </message>
</context>
<context>
    <name>trainyard::WelcomePage</name>
    <message>
        <source>Customer churn</source>
        <translation>Kundenabwanderung</translation>
    </message>
    <message>
        <source>5,000 telecom customers. A classifier is trained on two workers, gated on ROC AUC and registered.</source>
        <translation>5.000 Telefonkunden. Ein Klassifikator wird auf zwei Workern trainiert, an ROC AUC geprüft und registriert.</translation>
    </message>
    <message>
        <source>House prices</source>
        <translation>Hauspreise</translation>
    </message>
    <message>
        <source>2,930 real sales in Ames, Iowa. SQL picks the columns, and a regression network is gated on R².</source>
        <translation>2.930 echte Verkäufe in Ames, Iowa. SQL wählt die Spalten, ein Regressionsnetz wird an R² geprüft.</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>Leer</translation>
    </message>
    <message>
        <source>Start from a blank canvas.</source>
        <translation>Mit leerer Fläche beginnen.</translation>
    </message>
    <message>
        <source>Classification</source>
        <translation>Klassifikation</translation>
    </message>
    <message>
        <source>Choose a table and the class to predict.</source>
        <translation>Tabelle und gesuchte Klasse wählen.</translation>
    </message>
    <message>
        <source>Regression</source>
        <translation>Regression</translation>
    </message>
    <message>
        <source>Choose a table and the number to predict.</source>
        <translation>Tabelle und gesuchte Zahl wählen.</translation>
    </message>
    <message>
        <source>Your own script</source>
        <translation>Eigenes Skript</translation>
    </message>
    <message>
        <source>Run any program on a versioned file.</source>
        <translation>Ein Programm auf eine versionierte Datei anwenden.</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>Zuletzt geöffnete Dateien</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>Build a pipeline, watch it train, and keep the models that pass.</source>
        <translation>Pipeline bauen, das Training verfolgen und die Modelle behalten, die bestehen.</translation>
    </message>
    <message>
        <source>NEW PIPELINE</source>
        <translation>NEUE PIPELINE</translation>
    </message>
    <message>
        <source>SAMPLES</source>
        <translation>BEISPIELE</translation>
    </message>
    <message>
        <source>RECENT</source>
        <translation>ZULETZT</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>Datei öffnen…</translation>
    </message>
    <message>
        <source>The pipelines that you open will be listed here.</source>
        <translation>Die Pipelines, die Sie öffnen, erscheinen hier.</translation>
    </message>
    <message>
        <source>Retrain on new files</source>
        <translation>Bei neuen Dateien neu trainieren</translation>
    </message>
    <message>
        <source>From a folder, a column to predict and an endpoint&apos;s name: a trigger, a gate, a rollout and an endpoint.</source>
        <translation>Aus Ordner, Zielspalte und Endpunktname: ein Auslöser, ein Gate, ein Rollout und ein Endpunkt.</translation>
    </message>
    <message>
        <source>Dictionary definitions</source>
        <translation>Wörterbuchdefinitionen</translation>
    </message>
    <message>
        <source>A pretrained text model learns to tell animals from foods and places.</source>
        <translation>Ein vortrainiertes Textmodell lernt, Tiere von Speisen und Orten zu unterscheiden.</translation>
    </message>
    <message>
        <source>Clothes</source>
        <translation>Kleidung</translation>
    </message>
    <message>
        <source>A pretrained ResNet-18 learns ten kinds of clothing from a few photographs.</source>
        <translation>Ein vortrainiertes ResNet-18 lernt aus wenigen Fotos zehn Arten von Kleidung.</translation>
    </message>
    <message>
        <source>Table bookings</source>
        <translation>Tischreservierungen</translation>
    </message>
    <message>
        <source>A small language model is tuned with LoRA, gated against its base and served.</source>
        <translation>Ein kleines Sprachmodell lernt mit LoRA, wird geprüft und bereitgestellt.</translation>
    </message>
</context>
<context>
    <name>trainyard::trainyard</name>
    <message>
        <source>Explains of %1</source>
        <translation>Erklärt von %1</translation>
    </message>
    <message>
        <source>The share of the target&apos;s variance that this column&apos;s bins explain, beyond chance.</source>
        <translation>Der Anteil an der Varianz der Zielspalte, den die Klassen dieser Spalte über den Zufall hinaus erklären.</translation>
    </message>
    <message>
        <source>The dots are the target&apos;s mean in each bin.</source>
        <translation>Die Punkte sind der Mittelwert der Zielspalte je Klasse.</translation>
    </message>
    <message>
        <source>The dots are the share of %1 in each bin.</source>
        <translation>Die Punkte sind der Anteil von %1 je Klasse.</translation>
    </message>
</context>
</TS>
