#include "tools/cli/known_answers.hpp"

namespace pairslice::cli {
namespace {

struct Ss2 {
  static constexpr std::string_view kCurve = "ss2-1223";
  static constexpr std::string_view kP =
      "03761aff2e70c4bc202eefef875c819da582582a01a1cec67ea60860937dcf757a474ce4a00980fcd0cfc868041f331b"
      "6f7f9933683131ecced73762d5496dadc65f14426b3231ebefef6e5b611d612858942f7e822ee73afd5c3644e86ec5b7"
      "359b8de28a7bb967a6647023ea6a2649ee56155a45d244fab38c2a37216989766a41d24ede36c3f25a3e671d52916516"
      "deabf99201cb3b503697";
  static constexpr std::string_view kLongP =
      "04761aff2e70c4bc202eefef875c819da582582a01a1cec67ea60860937dcf757a474ce4a00980fcd0cfc868041f331b"
      "6f7f9933683131ecced73762d5496dadc65f14426b3231ebefef6e5b611d612858942f7e822ee73afd5c3644e86ec5b7"
      "359b8de28a7bb967a6647023ea6a2649ee56155a45d244fab38c2a37216989766a41d24ede36c3f25a3e671d52916516"
      "deabf99201cb3b5036972616e22acd2164790f3a4fa0b184dfdb4be07693e28ace2196b59a4ea19db540db2a05afac81"
      "3ac599950ee8875bbb702aad9bb84b3886b1e6467450dd4256676b90fc089c53c99d3088ba4cc618d356365aecd0a1f8"
      "e710512f423b51c42dc9ce7847658213ff692be7f6f48f97e2b0cb12f5402b12a4379585dea9f96d3c1305295baa81ea"
      "acd56d0878892911fe9f9fafcc49bf0f94bd09";
  static constexpr std::string_view kLongMinusP =
      "04761aff2e70c4bc202eefef875c819da582582a01a1cec67ea60860937dcf757a474ce4a00980fcd0cfc868041f331b"
      "6f7f9933683131ecced73762d5496dadc65f14426b3231ebefef6e5b611d612858942f7e822ee73afd5c3644e86ec5b7"
      "359b8de28a7bb967a6647023ea6a2649ee56155a45d244fab38c2a37216989766a41d24ede36c3f25a3e671d52916516"
      "deabf99201cb3b5036972616e22acd2164790f3a4fa0b184dfdb4be07693e28ace2196b59a4ea19db540db2a05afac81"
      "3ac599950ee8875bbb702aad9bb84b3886b1e6467450dd4256676b90fc089c53c99d3088ba4cc618d356365aecd0a1f8"
      "e710512f423b51c42dc9ce7847658213ff692be7f6f48f97e2b0cb12f5402b12a4379585dea9f96d3c1305295baa81ea"
      "acd56d0878892911fe9f9fafcc49bf0f94bd08";
  static constexpr std::string_view kPairingOfP =
      "57458b6aa3cac01df2dc5b3a9f4200e2f1d96c70b71f3de54693c1fa45b70c9090fe2440658e6e5d12886fff8e00f96f"
      "83e349e4581cbe78575027ac10c0d7b311f6b1f929e813ac429a05a58a70c4adb19b0e46c50808eed6a36155ad96068e"
      "562bfde25615c2c718e2ec79cfbcbed0e982f231d4fddcd0c897aab01ecea822735c68367254b32787ba90ae93f88cc2"
      "7ef040b7130c4aedaf098b02e7596b2700d1e54a4fe138049a8210f04c410d7c9d8d5b9de9e4bf020ccbd67b293b308c"
      "9bebd7f0bfeea72e7413389473f23b757c09ce00965d645ade81f9da49a4ebe85ae13ffd80ed5b65f3c5fc98016039d9"
      "1bb49040e926eb9bb4dca75aa04316034cb5b3814854031da4acce1753dfaebbd5be8c96341a19c8bc4f5363349ff5e1"
      "7a442bb2788910c8c2b9a7bec7da703e84112bd0a6feda6fbc185b0d2e201c4b1e230bc1588654fa2f679efece697c5d"
      "7de95ec7e7bf26a4599a6a4210331f036cab5c9311ba3118f354da62cc86715126ecacf567489ede956b3ed67852479a"
      "4b77f0cd39c5252215e874c598dff63584d09cf1b5b7df038e507769080d64ba0d4fc455e0713a9b72e7d2a4c4b3ba16"
      "3bee86138ac3d0d69d09b241b2726bd835e945617ed8e532ce002e000ad2322778d2d1ee165bde8573d4d1191c8a656d"
      "c87826dcc0a9dcaeb67b466756c9f24b7d243cde7605282ede6edb16e9070e07f634c551678a40f94614a80e31d7bc84"
      "f3038a0dcc779de1cc431eda9cbaf8230c1d4321dcf8ef56e087934d488828279f4c44a1cd9635d3a17a61fe253ea29e"
      "fec25794a764e41aaebb87069295ca9ebee0048ad0ff5ce4e7b7c2c7c5718d7a8a23d099";
  static constexpr std::string_view kOutsideSubgroup =
      "035d381706af16ea565237495fb8fd373cbe653653aeca41ca7c19041036ed1a9ade2950ce9460d6c552b94192708c4d"
      "868097934bd32e6051809ef734702c0ca5eaed8f2003bb524cc222ad783c9668f2d01dc332fa96a37e894993a3888064"
      "47cc1ddb80b4ab081a3dc8857ff0f287a5ec9a5f4402ec9a91921ac08b8f6ba2fddd6a31e5855d6539d0bec36a5bb64f"
      "3896c76993d79bcf474c";
  static constexpr std::string_view kOffCurve =
      "02037253dde12d526e93c3b63be17aa88c8857f63ec39cd830dba3321ed057f55ea487edaa877a6c25ec9136f44db588"
      "2e136984d2230cf22c18cca78e42bbe689fe382be95f5cc6803c89b9ee81c278672a019dfd1a00f6db169f497a0ddbb5"
      "005cac85516ea795905779f078c2e20b0141b9c75e0c83ac85adc0782d31399e1b84cba351538b25533324f3f5ce0333"
      "c44c57d09cedddf27299";
  static constexpr std::string_view kHashOfAbc =
      "0212bffe7d4fd883b8fec5d5f852dd4239a65666f51b1043a73f9ea4d24ad0c5a8bfb6db3e14beaa24617d59f7b82821"
      "bbbb0ab594498438c5be859ce6cc884ba8be7d82e70456958c01198348e1817386f345c81e43e929267a4ecbd36facfc"
      "0a4bd7700b7c936fd5b63e0748bc1405053c1d542d2e72e9b9aa5a4683e0d675c4617bbf2e631e3e1ae7d3a9161ddbac"
      "dc41002c8622a7b6d3f6";
  static constexpr std::string_view kSecret =
      "02d20d3955acd8b2020ea14c624ec0a9ff37adf0b5f83151e4709ad90d73dcff756529b3b0d1aa53bbd46b0ef9be95c9"
      "f6cd8fe985b4b49d4dc02183dd32db3d197c810adf7aef6cbd23b3b18c72e049403518083550f4b65184cfb2300270af"
      "80338b189ce0f3e7d9f4de1457671d1a172bd4521e5959845b5c333a42661470a888ec6481b0a2041b94d44803dae263"
      "2b72ee975d1c01544b";
  static constexpr std::string_view kKey =
      "020f07f269c7abbb095a8b56a98ea02209086506d87afa5a1733607165035adc9e792dd4b2d4a45fe9c80544588a6db4"
      "6e15d4e88250348e6884adfefa79c5a0e83f47ee2d1e763802e697b4efae3a0e61942522f4f6237874e98dfa2d5c7b7d"
      "8a23072a0896aafaebb0c878a2510a0bc211b89fb79bc8bd2ce829156bc828820c900fb3c986801344d791249635d350"
      "b6d0dd9b2cec123ead52";
  static constexpr std::string_view kMessage =
      "51e5dc9df623f7eb03e97d49f373ebf063ce76c2e9fb55ded5f78417ba3edcdd";
  static constexpr std::string_view kSignature =
      "037604644c701866835ff8a15824e0ca8dfce09a99a44a33d30e9ae008ff70fba3a4580d42a2e8fd87b910396cf29607"
      "fdeba194825e990b0a11fd42b8fa994137737740878093eecf5ee9061bcc98f736f0fe3094f5893cd4e7587ca9be6497"
      "404dcecab177f1db0393c974af810aae3da9611765061ffd253df3bc539ba32dddd503c8ef0e8fa9c63036a4fa22824a"
      "02f0f858f6ba6b254949";
  static constexpr std::string_view kNegatedSignature =
      "027604644c701866835ff8a15824e0ca8dfce09a99a44a33d30e9ae008ff70fba3a4580d42a2e8fd87b910396cf29607"
      "fdeba194825e990b0a11fd42b8fa994137737740878093eecf5ee9061bcc98f736f0fe3094f5893cd4e7587ca9be6497"
      "404dcecab177f1db0393c974af810aae3da9611765061ffd253df3bc539ba32dddd503c8ef0e8fa9c63036a4fa22824a"
      "02f0f858f6ba6b254949";
};

struct Ss3 {
  static constexpr std::string_view kCurve = "ss3-509";
  static constexpr std::string_view kP =
      "04047cd597e21b3cf99d4e29f8dad3934db49b78cb16e35241beb457a0e1a1a661e0aaf51691077e6d75d8482c280f4d"
      "e7d8e5d168e8c24202785605f43707842b52817a8781d651d9c38e354f9c28737d4cebae280c26d98057950f7f35cd69"
      "c17345ead33857c6f4b14ad4936349a18ff46534bc2336fc008e99fb5a5731684d8d0105095023b3c89d630ae632661a"
      "d7bd2fa46f1624be8662f49b115b1b92dedc31fb9b4f004f6bd0e86c21bb05b9b2ce703b5d5662c719929f144e2193a0"
      "c2d68eb907d4d411e1c532";
  static constexpr std::string_view kQ =
      "03047cd597e21b3cf99d4e29f8dad3934db49b78cb16e35241beb457a0e1a1a661e0aaf51691077e6d75d8482c280f4d"
      "e7d8e5d168e8c24202785605f43707842b52817a8781d651d9c38e354f9c28737d4cebae280c26d98057950f7f35cd69"
      "c17345ead338";
  static constexpr std::string_view kMinusQ =
      "04047cd597e21b3cf99d4e29f8dad3934db49b78cb16e35241beb457a0e1a1a661e0aaf51691077e6d75d8482c280f4d"
      "e7d8e5d168e8c24202785605f43707842b52817a8781d651d9c38e354f9c28737d4cebae280c26d98057950f7f35cd69"
      "c17345ead33843c3e6442cbc1ff13a1a0e45160124185c057b971cf1659a7a9015dd1b3df78755ba707006c6d94cb302"
      "cb2a0ad5b843ca4d62f789161d38bb5a84623c3c10657964968b82592c8765360a534e829269d225d2e9566cd996866f"
      "20e7639e430d0a72211847";
  static constexpr std::string_view kPairingOfP =
      "3593a915103f64f7e24783140c9aac5d7896896a9a8e73b4a53a1e45f2e307150abcbb1b79feceaf788be14c78005b86"
      "782cdcd8824979b1305e15ea94ee23e5792583db6db549466f4c0259d3eceacd3976b90faf9be61f2c3c2eb9b9b96984"
      "cba38e1e8f2ca63147006c181686e8e737acb689cf82e66698ee73b22d61bfa3a9363ca3bc6ee0ff83b792a161e71ad9"
      "78d35a0e1fe5c57e8a176ac26f811039e14821409ed40744b2d74384c06b93ee072d7988e7b85b278e944ff091972e2b"
      "18e16e5340a0b08964f14a51b53fe8004f19ff79919db969c8af9ca78caf7bc86d820d9d674b4127d881a7a0a8656a63"
      "de2f4b7ee5766337bcc34c32e5d564205a81dc7507d7d854562e075010729887db8fb21336ba78ea737d22f2f8683dcb"
      "42b3641527315ae306dae7f3c8dfed54811317945e369e46ffdaa272c64492895ce86fa8166191cf7d711fa268fb7d56"
      "702a12826d9e94c7f6453b754eacc12e1791e17a8c6082a5040e187f660aab6972bef71d72c2d5f35926262057ea8533"
      "adeb5d54b5cce9f95391308701fea5e0a248e33315b218be8c732d9f8c45cbd327968b06755f11740787244f93995f81"
      "e7de3ae440b86ca49820c30d511ae196298bd993b7685b81bbb45eb37cfaa997c8f4128152ec5bbe4054abbf5cb4a011"
      "656461a380ad9dd5a4c2374960594dca5421a792220768c7452b921ccce154b17c3f002e72b104f1957e42c47e81c3e4"
      "cc7d1a281ffc3c298ab0330664fc612e00dc0005a64a70a96f0e15baf96351595537db400c04a7a3f290071df3aa8e49"
      "ca9a713e4cff6037ed464bb345fb4d20335c1476cf18b2ba57c4c9aded54";
  static constexpr std::string_view kOutsideSubgroup =
      "032ac94c3445c21326c6811a21c43caace56c88a526a549f516d642311d65a7c85597ba0c29f955f9eee65b0a4822a49"
      "279cac18d5397db1d43a58a2fb8c3aafafdc370d423e7ec63519842cce4e5f6809f2b9e3e707240d0c74f0e769b2e208"
      "d3cd91f10dda";
  static constexpr std::string_view kOffCurve =
      "02195e5976ffce2e9b4a41742fdcce631149fce51feea81280689b0c90bfef2aff20d62f46238b8dd3704440078c719e"
      "926a56e740c8f45a81e10ae9b41e3deb9928c2abe96dd037ca8de7006c59064b681fe611a594a757f9f3b4f01c8549f9"
      "646038c2cfd3";
  static constexpr std::string_view kHashOfAbc =
      "030b57e10dd9aef69d55aebe3804d53a407293ec03519eda0b1ee5072120c276f70dd036d9278c96b670381b8d3bc416"
      "ef3c6120cd5b13628505c443853d39aed6cf92d3522c3fa64ac5352c29d947acb29a69f246a875a39cb8f938f0a57c1f"
      "fe92ce8a888f";
  static constexpr std::string_view kSecret =
      "0aab5354ba796ba76a84d678f7e187e5b146ac49e41e53d49ca1d3d1155db4a7f2ddf4c3a94b6b4904ee7cf137d55d17"
      "338ddb313d83b8172457c89ad6d998bb42a0d68cca62b1f4377c79d4b713d29ee07f7c2384bde8a680c4fa510eddceae"
      "8eda5a85b1";
  static constexpr std::string_view kKey =
      "03309f94a7cd4870e35ed02903d2f9632f6c8eb101055b96f94a77c05d48f304ead5c42251f9fb1388a97c3bcc0c6dfa"
      "ea2e2beee7d36de84dfdd40b3d9375f536e14c84674c53a8e0356f101f06e813c9e7ae97b0bde0c2cf68589119394a03"
      "c27d2f8dae3f";
  static constexpr std::string_view kMessage =
      "5a966896333e7798689e3f1247f99feca4d147f325b931791ddbd40bced8810f";
  static constexpr std::string_view kSignature =
      "02545af4669e761f17dfecd5a5fa726e7a98f2751252c5175f31d94e1a15b37aa26b37ffce8a090a55919e94789f92ac"
      "da9e908bc355e6ed32ef2629265575bfec285a92b89defb59f67abea9a2a893fb974249a4252a675b9074b8dc96040da"
      "f090c2a94a9c";
  static constexpr std::string_view kNegatedSignature =
      "03545af4669e761f17dfecd5a5fa726e7a98f2751252c5175f31d94e1a15b37aa26b37ffce8a090a55919e94789f92ac"
      "da9e908bc355e6ed32ef2629265575bfec285a92b89defb59f67abea9a2a893fb974249a4252a675b9074b8dc96040da"
      "f090c2a94a9c";
};

struct Bls {
  static constexpr std::string_view kCurve = "bls12-381";
  static constexpr std::string_view kP =
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
  static constexpr std::string_view kMinusP =
      "b7f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
  static constexpr std::string_view kQ =
      "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
      "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8";
  static constexpr std::string_view kPairingOfP =
      "1250ebd871fc0a92a7b2d83168d0d727272d441befa15c503dd8e90ce98db3e7b6d194f60839c508a84305aaca1789b6"
      "089a1c5b46e5110b86750ec6a532348868a84045483c92b7af5af689452eafabf1a8943e50439f1d59882a98eaa0170f"
      "1368bb445c7c2d209703f239689ce34c0378a68e72a6b3b216da0e22a5031b54ddff57309396b38c881c4c849ec23e87"
      "193502b86edb8857c273fa075a50512937e0794e1e65a7617c90d8bd66065b1fffe51d7a579973b1315021ec3c19934f"
      "01b2f522473d171391125ba84dc4007cfbf2f8da752f7c74185203fcca589ac719c34dffbbaad8431dad1c1fb597aaa5"
      "018107154f25a764bd3c79937a45b84546da634b8f6be14a8061e55cceba478b23f7dacaa35c8ca78beae9624045b4b6"
      "19f26337d205fb469cd6bd15c3d5a04dc88784fbb3d0b2dbdea54d43b2b73f2cbb12d58386a8703e0f948226e47ee89d"
      "06fba23eb7c5af0d9f80940ca771b6ffd5857baaf222eb95a7d2809d61bfe02e1bfd1b68ff02f0b8102ae1c2d5d5ab1a"
      "11b8b424cd48bf38fcef68083b0b0ec5c81a93b330ee1a677d0d15ff7b984e8978ef48881e32fac91b93b47333e2ba57"
      "03350f55a7aefcd3c31b4fcb6ce5771cc6a0e9786ab5973320c806ad360829107ba810c5a09ffdd9be2291a0c25a99a2"
      "04c581234d086a9902249b64728ffd21a189e87935a954051c7cdba7b3872629a4fafc05066245cb9108f0242d0fe3ef"
      "0f41e58663bf08cf068672cbd01a7ec73baca4d72ca93544deff686bfd6df543d48eaa24afe47e1efde449383b676631";
  static constexpr std::string_view kOutsideG1 =
      "80973a00eb2da7cd14fee40ce491f61e0d4525f8743af59b116ecfb36ea4667894ce06fd6905e9025cb5adfbb02a275e";
  static constexpr std::string_view kOutsideG2 =
      "8f78b9f1ccade736385b777e52181edd80f3e4b281aa712d5a3553ae3f4cf94c1249bd8e69eb556ab5fd1fae72fce4e7"
      "0b34a947f7441e3b9d93f131cde3014727fa939357b237f0038e9bb9fc0eb49a555d4632af0dd00f269ebea8d6c6a5b4";
  static constexpr std::string_view kOffCurve =
      "902b1219d1ea87291f8e5a154d01da59e35331a9208dcd064edf74e65c1c91f57a20becf019b5378c8319d2df7811a47"
      "16fa9bf1844e7ce8c2bb1a67fced0cb59ebd7e9ae8922d0bb8f7357a138cd20c3be6d2ca5dc10120b3a7311861fd859e";
  static constexpr std::string_view kHashOfAbc =
      "94b38e10fd6d2d63dfe704c3f0b1741474dfeaef88d6cdca4334413320701c74e5df8c7859947f6901c0a3c30dba23c9"
      "1400ddb63494b2f3717d8706a834f928323cef590dd1f2bc8edaf857889e82c9b4cf242324526c9045bc8fec05f98fe9";
  static constexpr std::string_view kSecret =
      "3f5947d00abacd70edd0aa5f6f27619e7545a5d434469ae5a23396b8e7142381";
  static constexpr std::string_view kKey =
      "b9a5b5fc2fe5bfb8061c5c371e021011e70215616cfdd034602d94c1a98d2f2d081f0936c6025843318b403655113cb6";
  static constexpr std::string_view kMessage =
      "fb401a3f9ef9a889ba483a0e78cf3d91c05f09707740c36a30a552b9a147af05";
  static constexpr std::string_view kSignature =
      "b6233faa46979316c2d4b71e90704612457a64df72ba25889f209a9e169b608eee0c61993975409a506bddd91de9ae4b"
      "0a621712e5c03ab4cc46fb2f21496d67acc70e25205a004cd6a3bb08e4db586109ea62d13c3ca5967b614e2853269bd6";
  static constexpr std::string_view kNegatedSignature =
      "96233faa46979316c2d4b71e90704612457a64df72ba25889f209a9e169b608eee0c61993975409a506bddd91de9ae4b"
      "0a621712e5c03ab4cc46fb2f21496d67acc70e25205a004cd6a3bb08e4db586109ea62d13c3ca5967b614e2853269bd6";
};

struct Bn {
  static constexpr std::string_view kCurve = "bn254";
  static constexpr std::string_view kP =
      "000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000"
      "00000000000000000000000000000002";
  static constexpr std::string_view kMinusP =
      "000000000000000000000000000000000000000000000000000000000000000130644e72e131a029b85045b68181585d"
      "97816a916871ca8d3c208c16d87cfd45";
  static constexpr std::string_view kQ =
      "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c21800deef121f1e76426a00665e5c4479"
      "674322d4f75edadd46debd5cd992f6ed090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"
      "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa";
  static constexpr std::string_view kPairingOfP =
      "262b253feda94cfe0da01bde280a3ed6f87e5feb898578b55e1f63739d870e9502e02d2cc795a2000a1b1f823879abbd"
      "397c4dea0918ed66b49d34b48efb8a4a13a9f2d6e29b128da5b1ad44b31977935fd2957387ecb1fc4e135402fdbd1de0"
      "040ba9fa500f1a5c4b31984a74e68659c4b420bd699ce630b130b08a6ea1162b0afc2f3fd870678fbe359d7f9873f052"
      "478f590b211ce30bf5e3eeaef89eafdb1c54a530398c9064bdc662d929e645cadda9a712cc5a8243f9cddbd2d98dd1f0"
      "095c0fbf5d5a1ac023794a0d856f92591ba990ecfd4b7aef5c0d58c5dc2429fe14d3d6ca72d8a950a31dc10f7b4053c9"
      "e9ad9ebb590cb4a60f8215d4b99f2b4a1dc0e7bbc3d70e6689dc206b4b91c85759dc1a23043c585fdfaf545838ca7429"
      "0b53320e5a6488cb98a855ffc837d2a75ab90d61ac16cc1b7ab2cd3ed5e22b9713a8afd3085dae4c6c91476ef36cd1d3"
      "18ce07bac42a9c0f9bd7fddaf5ebd72300f97b5221474526b601f3730a3afa965ceee1b343940c383e5314859e762c97";
  static constexpr std::string_view kOutsideG2 =
      "0bc283f7c546e28b10656ad0cc1c8780458c46da1ce37ba481cc0ff2c517ed470554cdbcb699836b908bad537ec7b852"
      "6e68ec6af72b97b03ec1965282e8354e1353f9534da60b8450649efcb19d16b36e8400235e4509c0f9c3144fbd338634"
      "1636f8239e4d4e7e85d3a5ea290f0886c2c0575fda314abadd9fe9f7fba5c71f";
  static constexpr std::string_view kOffCurve =
      "000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000"
      "00000000000000000000000000000003";
  static constexpr std::string_view kHashOfAbc =
      "1a3f8eafa632d4fe3132bf74145143bea5620870973470f8c551d71034d144180e4a18aa57954bda4ba571a61c49f1cc"
      "9791b890190d6cbfa07fd4624ff9e220";
  static constexpr std::string_view kSecret =
      "047d8e1f5e8c3cea857b0e25ea393952068306c2cb09aa138d1ce2da04cac419";
  static constexpr std::string_view kKey =
      "258aa89365a642358d92db67a13cb25d73e6eedf0d25100d8d91566882fac54b1ccedfb0425434b54999a88cd7d993e0"
      "5411955955c0cfec9dd33066605bd4a60f6bbfbab37349aaa762c23281b5749932c514f3b8723cf9bb05f9841a7f2d0e"
      "0f75e42fd6c8e9f0edadac3dcfb7416c2d4b2470f4210f2afa93138615b1deb1";
  static constexpr std::string_view kMessage =
      "c2baf6c66618acd49fb133cebc22f55bd907fe9f0d69a726d45b7539ba6bbe08";
  static constexpr std::string_view kSignature =
      "29d974eac14f15fda74fb73e22871f6e902695c527e6e90640bd158c7ace01302ed33ce72738eee6f7b91e8e46ea465c"
      "b9d30de3b1060fc821b4efa078640faf";
  static constexpr std::string_view kNegatedSignature =
      "29d974eac14f15fda74fb73e22871f6e902695c527e6e90640bd158c7ace01300191118bb9f8b142c09727283a971200"
      "ddae5cadb76bbac51a6b9c766018ed98";
};

using Texts = std::vector<std::string_view>;

// Lists of points are p, q, p, q, ...
template <class V>
void add_answers(std::vector<KnownAnswer>& all, const Texts& pair, const Texts& product_of_one,
                 const std::vector<Texts>& malformed) {
  const auto add = [&](Operation operation, const Texts& fields, Status status, const Texts& values = {}) {
    all.push_back({V::kCurve, operation, fields, status, values});
  };
  add(Operation::kPair, pair, Status::kOk, {V::kPairingOfP});
  add(Operation::kCheck, product_of_one, Status::kValid);
  add(Operation::kCheck, {product_of_one[0], product_of_one[1]}, Status::kInvalid);
  for (const Texts& points : malformed) add(Operation::kCheck, points, Status::kMalformed);
  add(Operation::kHash, {"616263"}, Status::kOk, {V::kHashOfAbc});
  add(Operation::kSign, {V::kSecret, V::kMessage}, Status::kOk, {V::kKey, V::kMessage, V::kSignature});
  add(Operation::kVerify, {V::kKey, V::kMessage, V::kSignature}, Status::kValid);
  add(Operation::kVerify, {V::kKey, V::kMessage, V::kNegatedSignature}, Status::kInvalid);
}

}  // namespace

std::vector<KnownAnswer> known_answers() {
  std::vector<KnownAnswer> all;
  add_answers<Ss2>(all, {Ss2::kLongP, Ss2::kP}, {Ss2::kP, Ss2::kP, Ss2::kLongMinusP, Ss2::kP},
                   {{Ss2::kOutsideSubgroup, Ss2::kP}, {Ss2::kP, Ss2::kOffCurve}});
  add_answers<Ss3>(all, {Ss3::kP, Ss3::kQ}, {Ss3::kP, Ss3::kQ, Ss3::kP, Ss3::kMinusQ},
                   {{Ss3::kOutsideSubgroup, Ss3::kP}, {Ss3::kP, Ss3::kOffCurve}});
  add_answers<Bls>(all, {Bls::kP, Bls::kQ}, {Bls::kP, Bls::kQ, Bls::kMinusP, Bls::kQ},
                   {{Bls::kOutsideG1, Bls::kQ}, {Bls::kP, Bls::kOutsideG2}, {Bls::kP, Bls::kOffCurve}});
  add_answers<Bn>(all, {Bn::kP, Bn::kQ}, {Bn::kP, Bn::kQ, Bn::kMinusP, Bn::kQ},
                  {{Bn::kP, Bn::kOutsideG2}, {Bn::kOffCurve, Bn::kQ}});
  return all;
}

}  // namespace pairslice::cli
