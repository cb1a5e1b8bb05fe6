<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A suggestion is not a record until a person confirms it. Having no suggestion never means having no risk.</source>
      <translation>建议须经人工确认才能作为记录。没有建议绝不代表没有风险。</translation>
    </message>
    <message>
      <source>Confirmed suggestion</source>
      <translation>已确认的建议</translation>
    </message>
    <message>
      <source>Corrected by hand</source>
      <translation>手动更正</translation>
    </message>
    <message>
      <source>Coverage from {min_hc:.1%} (minHC), reliability from {min_conf:.0%} (minConf), at most {max_len} parts in a rule (maxLen)</source>
      <translation>覆盖率不低于 {min_hc:.1%}（minHC），可靠度不低于 {min_conf:.0%}（minConf），每条规则最多 {max_len} 项（maxLen）</translation>
    </message>
    <message>
      <source>Flat</source>
      <translation>单层推理</translation>
    </message>
    <message>
      <source>From knowledge tracing</source>
      <translation>来自知识追踪</translation>
    </message>
    <message>
      <source>Initial weights</source>
      <translation>初始权重</translation>
    </message>
    <message>
      <source>Layered</source>
      <translation>分层推理</translation>
    </message>
    <message>
      <source>Learned weights</source>
      <translation>学习得到的权重</translation>
    </message>
    <message>
      <source>Likely</source>
      <translation>较可能</translation>
    </message>
    <message>
      <source>Strong</source>
      <translation>很可能</translation>
    </message>
    <message>
      <source>Weak</source>
      <translation>仅供参考</translation>
    </message>
    <message>
      <source>about {rate:.0%} right when tried on hidden records</source>
      <translation>用隐藏的记录测试，这一档约 {rate:.0%} 正确</translation>
    </message>
    <message>
      <source>too few test cases to say how often these are right</source>
      <translation>测试样本太少，无法估计这一档的正确率</translation>
    </message>
    <message>
      <source>{file}, row {row}</source>
      <translation>{file} 第 {row} 行</translation>
    </message>
    <message>
      <source>{file}, {sheet}, row {row}</source>
      <translation>{file}“{sheet}”第 {row} 行</translation>
    </message>
    <message>
      <source>“{file}” could not be written ({cause}). Choose another name or folder.</source>
      <translation>无法写入“{file}”（{cause}）。请换一个文件名或文件夹。</translation>
    </message>
    <message>
      <source>“{file}” could not be written because the disk is full. Free some space, then try again. Nothing was changed.</source>
      <translation>磁盘已满，无法写入“{file}”。请腾出空间后重试。原有内容未作任何改动。</translation>
    </message>
    <message>
      <source>“{file}” could not be written. Close it if it is open in Excel or WPS, or choose a folder that is not read-only, then try again. Nothing was changed.</source>
      <translation>无法写入“{file}”。如果它正在 Excel 或 WPS 中打开，请先关闭；或换一个可写入的文件夹，然后重试。原有内容未作任何改动。</translation>
    </message>
  </context>
</TS>
