#pragma once

#include "contract/tracking.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QLineEdit>

#include <map>

namespace trainyard {

// The workspace's prices and alert delay. A field is saved when it loses the focus.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(EngineLink& engine);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeField(const std::string& name, const QString& label);
    void present(const Result<api::WorkspaceSettings>& settings);

    EngineLink& m_engine;
    LatestCall m_loading{m_engine};
    std::map<std::string, QLineEdit*> m_fields;
    QLabel* m_error = makeParagraph({}, "error");
};

} // namespace trainyard
