<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Privacy</source>
      <translation>隐私(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>1  Records</source>
      <translation>1  数据导入</translation>
    </message>
    <message>
      <source>2  Mining</source>
      <translation>2  规则挖掘</translation>
    </message>
    <message>
      <source>3  Review</source>
      <translation>3  规则审核</translation>
    </message>
    <message>
      <source>4  Inference</source>
      <translation>4  分层推理</translation>
    </message>
    <message>
      <source>A wrong or leaked guess about health, poverty or background harms a student. These relations are neither used nor inferred unless you tick them and state a purpose, which the project keeps. A suggestion about risk is not an assessment.</source>
      <translation>有关健康、家庭经济或背景的推测，一旦出错或泄露都会伤害学生。只有勾选并写明用途后，这些关系才会被使用和推理，用途会记入项目。有关风险的建议不能代替专业评估。</translation>
    </message>
    <message>
      <source>About StudentLens</source>
      <translation>关于学情镜</translation>
    </message>
    <message>
      <source>Appearance</source>
      <translation>外观</translation>
    </message>
    <message>
      <source>Copy saved as {file}</source>
      <translation>副本已保存为 {file}</translation>
    </message>
    <message>
      <source>Copy the details</source>
      <translation>复制详细信息</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Every change is saved in {file}</source>
      <translation>所有更改都已自动保存到 {file}</translation>
    </message>
    <message>
      <source>Export log</source>
      <translation>导出记录</translation>
    </message>
    <message>
      <source>Exported to {file}</source>
      <translation>已导出到 {file}</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>For example: this term's review of financial aid</source>
      <translation>例如：本学期资助复核</translation>
    </message>
    <message>
      <source>Included</source>
      <translation>已包含</translation>
    </message>
    <message>
      <source>Knowledge</source>
      <translation>知识追踪</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>New project</source>
      <translation>新项目</translation>
    </message>
    <message>
      <source>New project…</source>
      <translation>新建项目…</translation>
    </message>
    <message>
      <source>No relation is marked as sensitive. You can mark one in the Records tab.</source>
      <translation>目前没有被标为敏感的关系。可在“数据导入”页中标记。</translation>
    </message>
    <message>
      <source>Nothing has been exported.</source>
      <translation>还没有导出过文件。</translation>
    </message>
    <message>
      <source>Nothing has been switched on.</source>
      <translation>还没有启用过敏感信息。</translation>
    </message>
    <message>
      <source>Open it</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open project</source>
      <translation>打开项目</translation>
    </message>
    <message>
      <source>Open project…</source>
      <translation>打开项目…</translation>
    </message>
    <message>
      <source>Opening the sample</source>
      <translation>正在打开示例</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Recent projects</source>
      <translation>最近的项目</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redo: {step}</source>
      <translation>重做：{step}</translation>
    </message>
    <message>
      <source>Sample college</source>
      <translation>示例学院</translation>
    </message>
    <message>
      <source>Save a copy…</source>
      <translation>保存副本…</translation>
    </message>
    <message>
      <source>Saving a copy</source>
      <translation>正在保存副本</translation>
    </message>
    <message>
      <source>Sensitive information and export log…</source>
      <translation>敏感信息与导出记录…</translation>
    </message>
    <message>
      <source>Something unexpected went wrong. Your project is safe: it holds everything up to your last completed step.

If it happens again, send the details to whoever supports this program. They contain no student data, and are also kept in {file}.</source>
      <translation>发生了意外错误。项目是安全的：已完成的操作都已保存。

如果再次出现，请把详细信息发给技术支持人员。其中不含任何学生数据，同时保存在 {file}。</translation>
    </message>
    <message>
      <source>Stated purposes</source>
      <translation>用途记录</translation>
    </message>
    <message>
      <source>Stopping…</source>
      <translation>正在停止…</translation>
    </message>
    <message>
      <source>StudentLens projects</source>
      <translation>学情镜项目</translation>
    </message>
    <message>
      <source>StudentLens {version}

Finds rules in student records, suggests missing facts, and traces what students know. It works offline: your data never leaves this computer.</source>
      <translation>学情镜 {version}

从学生记录中发现规律、补全缺失信息，并追踪知识掌握情况。完全离线运行，数据不会离开这台电脑。</translation>
    </message>
    <message>
      <source>Switched on</source>
      <translation>已启用</translation>
    </message>
    <message>
      <source>The computer ran out of memory. Nothing was changed. Close other programs or choose lighter settings, then try again.</source>
      <translation>电脑内存不足，未作任何改动。请关闭其他程序或降低设置后重试。</translation>
    </message>
    <message>
      <source>The synthetic sample college was imported and mined. Approve the rules that make sense, then go on to inference.</source>
      <translation>示例学院（合成数据）已导入并完成挖掘。请采纳合理的规则，再进行推理。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo: {step}</source>
      <translation>撤销：{step}</translation>
    </message>
    <message>
      <source>Use</source>
      <translation>使用范围</translation>
    </message>
    <message>
      <source>User guide</source>
      <translation>使用指南</translation>
    </message>
    <message>
      <source>Works offline. Your data never leaves this computer.</source>
      <translation>完全离线运行，数据不会离开这台电脑。</translation>
    </message>
    <message>
      <source>{name} copy</source>
      <translation>{name} 副本</translation>
    </message>
  </context>
</TS>
