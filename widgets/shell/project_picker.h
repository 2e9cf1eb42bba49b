#pragma once

#include "contract/projects.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QTimer>

namespace trainyard {

// Chooses the project whose runs, models and endpoints the pages show. The choice is kept between starts.
class ProjectPicker : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPicker(EngineLink& engine);

    // Empty for all projects.
    const std::string& project() const { return m_project; }
    void chooseAll() { m_choices->setCurrentIndex(0); }
    void open();

signals:
    void chosen(const std::string& project);

private:
    void fetch();
    void present(const Strings& names);
    void choose(const std::string& project);

    EngineLink& m_engine;
    std::string m_project;
    Strings m_names;
    ComboBox* m_choices = new ComboBox;
    QTimer m_soon;
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
