#pragma once

#include "kit/engine_link.h"

#include <QDialog>

namespace trainyard {

// Asks for the template "Retrain on new files", and sets it up. It stays open to say what is wrong.
class RetrainingDialog : public QDialog {
    Q_OBJECT

public:
    RetrainingDialog(EngineLink& engine, QWidget* parent);

signals:
    void made(const QString& file, const QString& trigger);
};

} // namespace trainyard
