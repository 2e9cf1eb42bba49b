#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QLineEdit>

#include <map>

namespace trainyard {

// The workspace's prices and its alerts' delay. A field is stored when it is left.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(EngineLink& engine);

protected:
    void showEvent(QShowEvent*) override { call({.path = {"settings"}}); }

private:
    QWidget* makeField(const std::string& name, const QString& label);
    void call(const ApiCall& request);

    EngineLink& m_engine;
    std::map<std::string, QLineEdit*> m_fields;
    QLabel* m_error = makeParagraph({}, "error");
};

} // namespace trainyard
